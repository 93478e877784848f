import { useEffect, useState } from "preact/hooks";
import { change } from "../api";
import { useAction, useLibrary } from "../asking";
import { Jobs } from "../jobs/Jobs";
import { type Params, amend, urlOf, useParams } from "../route";
import { useStored } from "../stored";
import { Alert, Busy } from "../ui/parts";
import { counted, figure } from "../words";
import { Actions } from "./Actions";
import { AddPuzzles } from "./AddPuzzles";
import { Bin } from "./Bin";
import { CollectionHeading, Collections } from "./Collections";
import { Details } from "./Details";
import { Filters } from "./Filters";
import { Rows } from "./Rows";
import { Scatter } from "./Scatter";
import { ROWS, isFiltered, offsetOf, viewOf } from "./view";

const TYPING_MS = 150;

/** `params`, once they have stopped changing. */
function useSettled(params: Params): Params {
  const [settled, setSettled] = useState(params);
  const typed = ({ text, author, task, material, low, high, men, beauty }: Params) =>
    JSON.stringify([text, author, task, material, low, high, men, beauty]);
  const key = JSON.stringify(params);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(params), TYPING_MS);
    return () => clearTimeout(timer);
  }, [key]);
  return typed(settled) === typed(params) ? params : settled;
}

function Plot({ params, onOpen }: { params: Params; onOpen: (number: number) => void }) {
  const [isOpen, setOpen] = useState(false);
  const dots = useLibrary(
    "library/browse",
    isOpen ? { ...viewOf(params), plot: true, rows: 1 } : undefined,
  ).value?.[0]?.dots;
  return (
    <details class="card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Beauty against rating</summary>
      {dots?.length === 0 && <p>None of these has a beauty yet. “Test” gives them one.</p>}
      {!!dots?.length && <Scatter puzzles={dots} onSelect={onOpen} />}
    </details>
  );
}

function Puzzles({ params, names }: { params: Params; names: string[] }) {
  const { collection, order = "own", open } = params;
  const set = (changes: Params) => amend(urlOf("/library", { ...params, ...changes }));
  const settled = useSettled(params);
  const offset = offsetOf(settled);
  const asked = useLibrary("library/browse", { ...viewOf(settled), offset, rows: ROWS });
  const shelf = asked.latest?.[0];
  const isCurrent = !asked.isBusy && settled === params;
  const [ticked, setTicked] = useStored<number[]>(`ticks.${collection ?? ""}`, []);
  const action = useAction();
  const turnTo = (page: number) => {
    set({ page: page > 1 ? String(page) : undefined });
    document.querySelector(".shelf")?.scrollIntoView();
  };
  // The last rows of a page may have been removed.
  useEffect(() => {
    if (isCurrent && shelf?.rows.length === 0 && offset > 0)
      turnTo(Math.ceil((shelf.total ?? 0) / ROWS));
  }, [shelf, isCurrent]);

  const isArranged = !!collection && order === "own" && !params.duplicates;
  const move = (number: number, by: number) => {
    const neighbour = shelf?.numbers?.[shelf.numbers.indexOf(number) + by];
    const place = { [by < 0 ? "before" : "after"]: neighbour };
    if (neighbour) action.run(() => change("library/arrange", { collection, number, ...place }));
  };
  const onOpen = (number?: number) => set({ open: number?.toString() });
  const page = offset / ROWS + 1;
  return (
    <>
      <Filters form={{ values: params, set: (changes) => set({ ...changes, page: undefined }) }} />
      <section class="card shelf" aria-label="Puzzles" aria-busy={!isCurrent}>
        <Alert>{asked.error ?? action.error}</Alert>
        {!shelf && asked.isBusy && <Busy>Loading…</Busy>}
        {shelf && (
          <>
            <h2 aria-live="polite">
              {shelf.total === undefined ? "Over 10,000 puzzles" : counted(shelf.total, "puzzle")}
              {isFiltered(settled) && (shelf.total === 1 ? " matches" : " match")}
            </h2>
            {shelf.untested > 0 && (
              <p class="note row">
                {counted(shelf.untested, "puzzle")} could not be compared, for want of a test.
                <button onClick={() => action.run(() => change("job/test", { collection }))}>
                  Test {collection ? "the collection" : "the library"}
                </button>
              </p>
            )}
            <Actions {...{ params, shelf, names, ticked, setTicked, isArranged, isCurrent }} />
            <Rows
              {...{ shelf, ticked, setTicked, onOpen, offset }}
              showsCollections={!collection}
              onMove={isArranged && shelf.numbers ? move : undefined}
            />
            {(page > 1 || shelf.has_more) && (
              <nav class="row spread" aria-label="Pages of puzzles">
                <button disabled={page === 1} onClick={() => turnTo(page - 1)}>
                  Previous
                </button>
                <span class="faint">
                  Page {page}
                  {shelf.total && ` of ${figure(Math.ceil(shelf.total / ROWS))}`}
                </span>
                <button disabled={!shelf.has_more} onClick={() => turnTo(page + 1)}>
                  Next
                </button>
              </nav>
            )}
          </>
        )}
      </section>
      {shelf?.numbers && <Plot params={settled} onOpen={onOpen} />}
      {open && <Details key={open} number={Number(open)} collection={collection} onOpen={onOpen} />}
    </>
  );
}

export function Library() {
  const params = useParams();
  const asked = useLibrary("library/list", {});
  const collections = asked.value ?? [];
  const names = collections.map(({ name }) => name);
  const { collection } = params;
  const isThere = !collection || names.some((it) => it.toLowerCase() === collection.toLowerCase());
  return (
    <div class="shelves">
      <div class="stack">
        <Collections collections={collections} current={collection} />
        {asked.value && <AddPuzzles names={names} current={isThere ? collection : undefined} />}
        <Bin />
      </div>
      <div class="stack">
        <Alert>{asked.error}</Alert>
        <Jobs kinds={["import", "test"]} />
        {collection && isThere && <CollectionHeading key={collection} name={collection} />}
        {names.length > 0 && isThere && <Puzzles key={collection} params={params} names={names} />}
        {asked.value && !isThere && (
          <p class="card">The library has no collection “{collection}”.</p>
        )}
        {asked.value?.length === 0 && (
          <p class="card">
            The library is empty. Add your own puzzles, problems or games, or the starter
            collection. All that you add is kept on this computer.
          </p>
        )}
      </div>
    </div>
  );
}
