import { useEffect, useState } from "preact/hooks";
import { Diagram } from "./Board";
import { positionOf, written } from "./chess";
import { Choice, Field, valuesOf } from "./form";
import { Job, collection } from "./job";
import { JobStatus } from "./JobStatus";
import { type Puzzle, inWords, taskOf } from "./report";
import { Link, go, urlOf } from "./route";

const order = new Job();

function Problem({ puzzle }: { puzzle: Puzzle }) {
  const men = (pattern: RegExp) => puzzle.fen.split(" ")[0]?.match(pattern)?.length;
  return (
    <article class="card">
      <Diagram puzzle={puzzle} />
      <p class="row spread">
        <b>{taskOf(puzzle)}</b>{" "}
        <span class="faint">
          {men(/[A-Z]/g)} + {men(/[a-z]/g)}
        </span>
      </p>
      <p class="row spread faint">
        <span>
          Rating {puzzle.rating?.value}, beauty {puzzle.beauty?.score.toFixed(2)}
        </span>
        <Link href={urlOf(puzzle)}>Analyse it</Link>
      </p>
      <details>
        <summary>Main line</summary>
        {written(positionOf(puzzle.fen), puzzle.moves)}
      </details>
    </article>
  );
}

export function Compose() {
  const job = order.use();
  const [themes, setThemes] = useState<string[]>([]);
  useEffect(() => {
    const info = fetch("/api/v1/info").then(
      (reply) => reply.json() as Promise<{ compose_themes: string[] }>,
    );
    info
      .then(({ compose_themes }) => setThemes(compose_themes.toSorted()))
      .catch(() => setThemes([]));
  }, []);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const { low = "", high = "", seed, ...query } = valuesOf(event.target as HTMLFormElement);
    const [rating, dice] = [(low || high) && `${low}..${high}`, Math.floor(1e6 * Math.random())];
    void job.start("compose", { ...query, rating, seed: seed || dice }, "", Number(query.count));
    job.notes.push(`Seed ${seed || dice}.`);
  };
  const keep = () => {
    collection.add(job.puzzles);
    go("/collection");
  };
  return (
    <main class="stack">
      <form class="card row fields" onSubmit={submit}>
        <Choice
          label="Mate in"
          name="mate"
          of={[
            ["3", "3"],
            ["2", "2"],
            ["4", "4"],
            ["5", "5"],
          ]}
        />
        <Field label="How many">
          <input name="count" type="number" min={1} max={200} defaultValue="8" required />
        </Field>
        <Field label="Material">
          <input name="material" placeholder="any, or KQRNvKBP" size={15} />
        </Field>
        <Field label="Most men">
          <input name="max-men" type="number" min={3} max={32} />
        </Field>
        <Field label="Rating from">
          <input name="low" type="number" step={100} />
        </Field>
        <Field label="Rating to">
          <input name="high" type="number" step={100} />
        </Field>
        <Field label="Beauty from">
          <input name="min-beauty" type="number" step={0.1} />
        </Field>
        <Choice
          label="Theme"
          name="theme"
          of={[["", "Any"], ...themes.map((it): [string, string] => [it, inWords(it)])]}
        />
        <Field label="Seed">
          <input name="seed" type="number" min={0} placeholder="any" />
        </Field>
        <Field label="Seconds">
          <input name="max-time" type="number" min={1} defaultValue="120" />
        </Field>
        <button class="primary">Compose</button>
      </form>
      <JobStatus job={job} noun="problem" />
      {job.version === 0 && (
        <p class="faint">
          Each problem is sound, with one quiet key, a main line free of duals, and no spare man.
        </p>
      )}
      <div class="gallery">
        {job.puzzles.map((puzzle) => (
          <Problem key={puzzle.id} puzzle={puzzle} />
        ))}
      </div>
      {job.puzzles.length > 0 && (
        <p>
          <button onClick={keep}>Add them to the collection</button>
        </p>
      )}
    </main>
  );
}
