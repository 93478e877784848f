import { useAsked, useLibrary } from "../asking";
import { Diagram } from "../board/Diagram";
import { Link, urlOf } from "../route";
import { Alert, Busy, Dialog, Rulings } from "../ui/parts";
import { capital } from "../words";
import { Facts, titleOf } from "./Rows";

const KINDS = {
  same: "Same position",
  mirrored: "Mirrored",
  shifted: "Shifted",
  "same-finish": "Same finish",
  alike: "Alike",
};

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
  const similar = compared.value && (compared.value[0]?.similar ?? []);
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
              </p>
            </div>
          </div>
          <h3>Duplicates and similar puzzles</h3>
          {compared.isBusy && <Busy>Comparing…</Busy>}
          <Alert>{compared.error}</Alert>
          {similar?.length === 0 && <p>The library has nothing like it.</p>}
          <ul class="rows" aria-label="Similar puzzles">
            {similar?.map((other) => (
              <li>
                <button class="plain entry" onClick={() => onOpen(other.number)}>
                  <span aria-hidden>
                    <Diagram
                      isSmall
                      fen={other.fen}
                      side={other.stipulation || other.fen.includes(" w ") ? "white" : "black"}
                    />
                  </span>
                  <span>
                    <b class="title">
                      {KINDS[other.kind]}: {other.credit || other.id}
                    </b>
                    <span class="facts">{capital(other.text)}</span>
                    <small class="faint">
                      In {other.collection}, from {other.source.file}, line {other.source.line}
                    </small>
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Dialog>
  );
}
