import { useLayoutEffect } from "preact/hooks";
import { ask, noteChange } from "../api";
import { useCollectionNames, useLibrary, useLoaded } from "../asking";
import { STARTER } from "../library/AddPuzzles";
import { AddPupil } from "../pupils/AddPupil";
import { Progress } from "../pupils/Progress";
import { Link, type Params, amend, go, urlOf, useParams } from "../route";
import { useStored } from "../stored";
import type { Pupil } from "../types";
import { Choice, ThemeChoice, asOptions } from "../ui/form";
import { Alert, Busy, Card } from "../ui/parts";
import { type Sitting, sittingAt } from "./sitting";
import { Solving } from "./Solving";

const MOST_SKIPPED = 200;

function Settings({ params, pupils }: { params: Params; pupils: Pupil[] }) {
  const names = useCollectionNames();
  const collections = [...new Set([...names, STARTER])];
  const form = {
    values: params,
    set: (changes: Params) => go(urlOf("/train", { ...params, number: undefined, ...changes })),
  };
  return (
    <section class="card row fields" aria-label="What to solve">
      <Choice
        form={form}
        name="pupil"
        label="Pupil"
        of={asOptions(pupils.map(({ name }) => name))}
      />
      <Choice
        form={form}
        name="collection"
        label="From"
        of={[["", "The whole library"], ...asOptions(collections)]}
      />
      <ThemeChoice form={form} />
    </section>
  );
}

function Session({ params, pupil, pupils }: { params: Params; pupil: Pupil; pupils: Pupil[] }) {
  const { collection, theme, number } = params;
  const wish = { pupil: pupil.name, collection, theme, number };
  const key = `sitting.${JSON.stringify([pupil.name, collection, theme, number])}`;
  const [sitting, setSitting] = useStored<Sitting | undefined>(key, undefined);
  const [skipped, setSkipped] = useStored<number[]>(`skipped.${pupil.name}`, []);
  const [round, setRound] = useStored("round", 0);
  const next = useLoaded(sitting ? undefined : `${key} ${round}`, async (signal) => {
    const [exercise] = await ask(
      "train/next",
      { ...wish, skip: skipped.join() },
      undefined,
      signal,
    );
    if (exercise && !signal.aborted) setSitting(sittingAt(exercise));
    // The starter collection may have come in.
    noteChange();
    return exercise ? "found" : "none";
  });
  const goOn = (skipping: number[]) => {
    setSkipped(skipping.slice(-MOST_SKIPPED));
    setRound(round + 1);
    setSitting(undefined);
    if (number) go(urlOf("/train", { ...params, number: undefined }));
  };
  const rest = (
    <>
      <Settings params={params} pupils={pupils} />
      <Progress pupil={pupil} />
    </>
  );
  if (sitting) {
    const onNext = (isSkipped: boolean) =>
      goOn(isSkipped && !sitting.credit ? [...skipped, sitting.exercise.number] : skipped);
    return (
      <Solving
        key={sitting.id}
        storageKey={key}
        initial={sitting}
        pupil={pupil.name}
        collection={collection}
        onNext={onNext}
        onAgain={() => setSitting(sittingAt({ ...sitting.exercise, is_repeat: true }))}
      >
        {rest}
      </Solving>
    );
  }
  return (
    <div class="study">
      <div class="stage vacant" />
      <div class="side">
        <section class="card" aria-label="Puzzle">
          {next.isBusy && <Busy>Choosing a puzzle…</Busy>}
          <Alert>{next.error}</Alert>
          {next.value === "none" && (
            <>
              <h2 class="task">Nothing new is left here</h2>
              <p>
                {pupil.name} has solved, missed or skipped every puzzle here that has a rating and a
                solution. Those that were missed come again when they are due. Choose another
                collection or theme below.
              </p>
              <p class="row">
                {skipped.length > 0 && (
                  <button onClick={() => goOn([])}>Try the skipped ones</button>
                )}
                <Link class="button" href="/library">
                  Add puzzles
                </Link>
              </p>
            </>
          )}
        </section>
        {rest}
      </div>
    </div>
  );
}

export function Train() {
  const params = useParams();
  const asked = useLibrary("pupil/list", {});
  const pupils = asked.value ?? [];
  const [last, setLast] = useStored("pupil", "");
  const pupil = pupils.find(({ name }) => name === (params.pupil ?? last));
  const urlFor = (name: string) => urlOf("/train", { ...params, pupil: name });
  useLayoutEffect(() => {
    if (!pupil) return;
    setLast(pupil.name);
    if (!params.pupil) amend(urlFor(pupil.name));
  }, [pupil?.name, params.pupil]);
  if (pupil)
    return <Session params={{ ...params, pupil: pupil.name }} pupil={pupil} pupils={pupils} />;
  return (
    <Card title="Who is solving?" class="narrow">
      <Alert>{asked.error}</Alert>
      <p class="row">
        {pupils.map(({ name }) => (
          <Link class="button" href={urlFor(name)}>
            {name}
          </Link>
        ))}
      </p>
      {asked.value && <AddPupil verb="Start" onAdded={(name) => go(urlFor(name))} />}
      <p class="note">
        Each puzzle is chosen to suit how the pupil is doing, and the library remembers the results.
      </p>
    </Card>
  );
}
