import { useState } from "preact/hooks";
import { change } from "../api";
import { useAction } from "../asking";
import type { Pupil } from "../types";
import { Input, submitting, useForm } from "../ui/form";
import { Alert, Card } from "../ui/parts";
import { remove } from "../ui/toast";
import { counted } from "../words";

function Sheet(props: { pupil: string; sheet: Pupil["sheets"][0]; onPrint: () => void }) {
  const { number, title, date, puzzles, marked, solved } = props.sheet;
  const whose = { pupil: props.pupil, sheet: number };
  const [form, action] = [useForm(`marks.${props.pupil}.${number}.${date}`), useAction()];
  const { wrong, skipped } = form.values;
  const [isMarking, setMarking] = useState(marked === 0 && !!(wrong || skipped));
  const mark = async () => {
    await change("pupil/mark", { ...whose, wrong: wrong?.trim() || "none", skipped });
    setMarking(false);
  };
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
        <form class="row fields" onSubmit={submitting(() => action.run(mark))}>
          <Input form={form} name="wrong" label="Wrong" placeholder="3, 7, 10-12" />
          <Input form={form} name="skipped" label="Not tried" placeholder="none" />
          <button class="primary">The others are right</button>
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
