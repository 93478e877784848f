import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Diagram } from "../Board";
import { Check, Choice, Field, valuesOf } from "../form";
import { collection } from "../job";
import { JobStatus } from "../JobStatus";
import { type Puzzle, credit, inWords, taskOf } from "../report";
import { Link, urlOf } from "../route";
import { Export } from "./Export";
import { load, loadExamples } from "./load";
import { Scatter } from "./Scatter";
import { type Order, Table, sorted } from "./Table";

type Filter = Record<string, string | undefined>;

function accepts({ words = "", low, high, beauty, theme }: Filter): (puzzle: Puzzle) => boolean {
  const wanted = words.trim().toLowerCase();
  return (puzzle) =>
    (!low || (puzzle.rating?.value ?? NaN) >= Number(low)) &&
    (!high || (puzzle.rating?.value ?? NaN) <= Number(high)) &&
    (!beauty || (puzzle.beauty?.score ?? NaN) >= Number(beauty)) &&
    (!theme || !!puzzle.themes?.includes(theme)) &&
    (!wanted || `${puzzle.id} ${credit(puzzle)}`.toLowerCase().includes(wanted));
}

function Opener({ isEmpty }: { isEmpty: boolean }) {
  const form = useRef<HTMLFormElement>(null);
  const open = (file?: File) => {
    const { task, ...mining } = valuesOf(form.current);
    if (file) void load(file, task, mining);
  };
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      event.preventDefault();
      if (event.type === "drop") open(event.dataTransfer?.files[0]);
    };
    const kinds = ["dragover", "drop"] as const;
    kinds.forEach((kind) => addEventListener(kind, onDrag));
    return () => kinds.forEach((kind) => removeEventListener(kind, onDrag));
  }, []);
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    open(input.files?.[0]);
    input.value = "";
  };
  return (
    <form
      ref={form}
      class={`card opener ${isEmpty ? "empty" : ""}`}
      onSubmit={(event) => event.preventDefault()}
    >
      <label class="drop">
        <input type="file" aria-label="A file of puzzles or games" onChange={choose} />
        <b>Drop a file here, or choose one</b>
        <span class="faint">Puzzles as CSV, PGN, EPD, Popeye or Olive; or games to mine</span>
      </label>
      <div class="row fields">
        <Choice
          label="What to do"
          name="task"
          of={[
            ["", "Tell from the file"],
            ["rate", "Rate puzzles"],
            ["analyze", "Analyse in full"],
            ["mine", "Mine games"],
          ]}
        />
        <Field label="Games: only this player">
          <input name="player" />
        </Field>
        <Check label="Missed chances" name="missed" />
        <Check label="Mates only" name="mates-only" />
        {isEmpty && (
          <button type="button" onClick={loadExamples}>
            Load the examples
          </button>
        )}
      </div>
    </form>
  );
}

export function Collection() {
  const job = collection.use();
  const [filter, setFilter] = useState<Filter>({});
  const [order, setOrder] = useState<Order>();
  const [chosen, setChosen] = useState<Puzzle>();
  const shown = useMemo(
    () => sorted(job.puzzles.filter(accepts(filter)), order),
    [job.version, filter, order],
  );
  const themes = useMemo(
    () => [...new Set(job.puzzles.flatMap((it) => it.themes ?? []))].sort(),
    [job.version],
  );
  const selected = chosen && shown.includes(chosen) ? chosen : shown[0];
  const isEmpty = job.puzzles.length === 0;
  useEffect(() => void (isEmpty && setFilter({})), [isEmpty]);
  return (
    <main class="stack">
      <Opener isEmpty={isEmpty && !job.isRunning} />
      <JobStatus job={job} noun="puzzle" />
      {!isEmpty && (
        <div class="collection">
          <section class="card" aria-label="Puzzles">
            <form
              class="row fields"
              onInput={(event) => setFilter(valuesOf(event.currentTarget))}
              onSubmit={(event) => event.preventDefault()}
            >
              <Field label="Search">
                <input name="words" type="search" placeholder="Player or id" />
              </Field>
              <Field label="Rating from">
                <input name="low" type="number" step={100} />
              </Field>
              <Field label="Rating to">
                <input name="high" type="number" step={100} />
              </Field>
              <Field label="Beauty from">
                <input name="beauty" type="number" step={0.5} />
              </Field>
              <Choice
                label="Theme"
                name="theme"
                of={[["", "Any"], ...themes.map((it): [string, string] => [it, inWords(it)])]}
              />
            </form>
            <Table
              puzzles={shown}
              selected={selected}
              onSelect={setChosen}
              order={order}
              onOrder={setOrder}
            />
            <Export puzzles={shown} all={job.puzzles.length} />
          </section>
          <div class="side">
            {selected && (
              <section class="card" aria-label="The chosen puzzle">
                <Diagram puzzle={selected} />
                <p class="row spread">
                  <b>{taskOf(selected)}</b> <Link href={urlOf(selected)}>Analyse it</Link>
                </p>
                <p class="faint">{credit(selected)}</p>
              </section>
            )}
            <Scatter puzzles={shown} selected={selected} onSelect={setChosen} />
          </div>
        </div>
      )}
    </main>
  );
}
