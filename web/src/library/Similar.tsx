import type { Asked } from "../asking";
import { Diagram } from "../board/Diagram";
import type { Report } from "../types";
import { Alert, Busy } from "../ui/parts";
import { capital } from "../words";

const KINDS = {
  same: "Same position",
  mirrored: "Mirrored",
  shifted: "Shifted",
  "same-finish": "Same finish",
  alike: "Alike",
};

export function Similar({
  compared,
  onOpen,
}: {
  compared: Asked<Report[]>;
  onOpen: (number: number) => void;
}) {
  const similar = compared.value && (compared.value[0]?.similar ?? []);
  return (
    <>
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
  );
}
