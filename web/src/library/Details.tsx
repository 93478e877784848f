import { useState } from "preact/hooks";
import { useAsked, useLibrary } from "../asking";
import { Diagram } from "../board/Diagram";
import { Link, urlOf } from "../route";
import { SheetDialog } from "../sheet/SheetDialog";
import { Alert, Dialog, Rulings } from "../ui/parts";
import { Facts, titleOf } from "./Rows";
import { Similar } from "./Similar";

/** One puzzle without its solution, and those that are like it. */
export function Details(props: {
  number: number;
  collection?: string;
  onOpen: (number?: number) => void;
}) {
  const { number, collection, onOpen } = props;
  const asked = useLibrary("library/browse", { number, collection });
  const row = asked.value?.[0]?.rows[0];
  const compared = useAsked("similar", row && { number, collection });
  const [isPrinting, setPrinting] = useState(false);
  if (row && isPrinting) {
    return (
      <SheetDialog
        kind="like"
        title={`Puzzles like ${titleOf(row)}`}
        source={{ like: `@${number}` }}
        onClose={() => setPrinting(false)}
      />
    );
  }
  return (
    <Dialog title={row ? titleOf(row) : "A puzzle"} onClose={() => onOpen()}>
      <Alert>
        {asked.error ??
          (asked.value && !row ? "This puzzle is no longer in the library." : undefined)}
      </Alert>
      {row && (
        <>
          <div class="beside">
            <Diagram fen={row.posed.fen} side={row.posed.side} />
            <div>
              <h3 class="task">{row.posed.task}</h3>
              <Facts row={{ ...row, rulings: [] }} />
              <Rulings of={row.rulings} />
              <p class="note">
                From {row.source.file || "a game"}, line {row.source.line}. In{" "}
                {row.collections.join(", ") || "no collection"}.
              </p>
              <p class="row">
                <Link class="button primary" href={urlOf("/train", { number, collection })}>
                  Solve it
                </Link>
                <Link class="button" href={urlOf("/", { number, collection })}>
                  Analyse it
                </Link>
                <button onClick={() => setPrinting(true)}>A sheet of more like it</button>
              </p>
            </div>
          </div>
          <h3>Duplicates and similar puzzles</h3>
          <Similar compared={compared} onOpen={onOpen} />
        </>
      )}
    </Dialog>
  );
}
