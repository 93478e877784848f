import { useState } from "preact/hooks";
import { change } from "../api";
import { useAction } from "../asking";
import type { Pupil } from "../types";
import { submitting, useForm } from "../ui/form";
import { Alert, Card } from "../ui/parts";
import { remove } from "../ui/toast";
import { counted } from "../words";

const MARKS = ["right", "wrong", "not tried"] as const;
const SIGNS = { right: ["✓", "good"], wrong: ["✗", "bad"], "not tried": ["–", "faint"] };

function Sheet(props: { pupil: string; sheet: Pupil["sheets"][0]; onPrint: () => void }) {
  const { number, title, date, puzzles, marked, solved } = props.sheet;
  const whose = { pupil: props.pupil, sheet: number };
  const [form, action] = [useForm(`marks.${props.pupil}.${number}.${date}`), useAction()];
  const places = Array.from({ length: puzzles }, (_, at) => at + 1);
  const markOf = (place: number) => MARKS.find((it) => it === form.values[place]) ?? MARKS[0];
  const [isMarking, setMarking] = useState(marked === 0 && Object.keys(form.values).length > 0);
  const mark = async () => {
    const having = (mark: string) => places.filter((place) => markOf(place) === mark).join();
    await change("pupil/mark", {
      ...whose,
      wrong: having("wrong") || "none",
      skipped: having("not tried"),
    });
    setMarking(false);
  };
  const turn = (place: number) =>
    form.set({ [place]: MARKS[(MARKS.indexOf(markOf(place)) + 1) % MARKS.length] });
  return (
    <article class="job" aria-label={`Sheet ${number}`}>
      <p>
        <b>
          {number}. {title}
        </b>{" "}
        {date}: {counted(puzzles, "puzzle")},{" "}
        {marked > 0 ? `${solved} of ${marked} right` : "not marked"}
      </p>
      <p class="row">
        <button aria-expanded={isMarking} onClick={() => setMarking(!isMarking)}>
          {marked > 0 ? "Mark again" : "Mark"}
        </button>
        <button onClick={props.onPrint}>Print again</button>
        {marked === 0 && <button onClick={() => action.run(() => remove(whose))}>Remove</button>}
      </p>
      {isMarking && (
        <form onSubmit={submitting(() => action.run(mark))}>
          <p class="note">Press a number once if it is wrong, and twice if it was not tried.</p>
          <p class="row">
            {places.map((place) => (
              <button
                type="button"
                class={`mark ${SIGNS[markOf(place)][1]}`}
                aria-label={`${place}: ${markOf(place)}`}
                onClick={() => turn(place)}
              >
                {place} {SIGNS[markOf(place)][0]}
              </button>
            ))}
          </p>
          <button class="primary">Save the marks</button>
        </form>
      )}
      <Alert>{action.error}</Alert>
    </article>
  );
}

export function Sheets({ pupil, onPrint }: { pupil: Pupil; onPrint: (number: number) => void }) {
  if (pupil.sheets.length === 0) return null;
  return (
    <Card title="Sheets">
      {pupil.sheets.toReversed().map((sheet) => (
        <Sheet
          key={sheet.number}
          pupil={pupil.name}
          sheet={sheet}
          onPrint={() => onPrint(sheet.number)}
        />
      ))}
    </Card>
  );
}
