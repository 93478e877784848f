import { type Query, change } from "../api";
import { useAction } from "../asking";
import { type Params, amend, urlOf } from "../route";
import { SheetDialog } from "../sheet/SheetDialog";
import type { Shelf } from "../types";
import { Input, submitting, useForm } from "../ui/form";
import { Alert, Dialog } from "../ui/parts";
import { remove, say } from "../ui/toast";
import { counted, figure } from "../words";
import { Export } from "./Export";
import { selectionOf } from "./view";

const MOST_TICKED = 5000;

function Copy(props: { source: Query; what: string; names: string[]; onClose: () => void }) {
  const [form, action] = [useForm("copy"), useAction()];
  const copy = async () => {
    const [copied] = await change("library/copy", { ...props.source, to: form.values.to });
    props.onClose();
    if (copied) say(`“${copied.name}” now has ${counted(copied.puzzles, "puzzle")}.`);
  };
  return (
    <Dialog title={`Copy ${props.what}`} onClose={props.onClose}>
      <form class="row fields" onSubmit={submitting(() => action.run(copy))}>
        <Input
          form={form}
          name="to"
          label="To the collection, new or old"
          among={props.names}
          required
          isFirst
        />
        <button class="primary">Copy</button>
      </form>
      <Alert>{action.error}</Alert>
    </Dialog>
  );
}

interface Props {
  params: Params;
  shelf: Shelf;
  /** The names of all the collections. */
  names: string[];
  ticked: number[];
  setTicked: (numbers: number[]) => void;
  /** Whether the list is in the collection's own order. */
  isArranged: boolean;
  /** Whether `shelf` is what `params` select. */
  isCurrent: boolean;
}

/** What can be done with the ticked puzzles, or with none ticked, with all that are listed. */
export function Actions({ params, shelf, names, ticked, setTicked, isArranged, isCurrent }: Props) {
  const { collection, dialog } = params;
  const setDialog = (dialog: string) => amend(urlOf("/library", { ...params, dialog }));
  const action = useAction();
  const listed = shelf.numbers ?? shelf.rows.map(({ number }) => number);
  const [isTicked, isListed] = [new Set(ticked), new Set(listed)];
  const unlisted = ticked.filter((it) => !isListed.has(it));
  const numbers =
    ticked.length > 0 ? [...listed.filter((it) => isTicked.has(it)), ...unlisted] : shelf.numbers;
  const source = numbers
    ? { collection, number: numbers.join() }
    : { ...selectionOf(params), "from-library": true };
  const what = numbers
    ? counted(numbers.length, ticked.length > 0 ? "ticked puzzle" : "puzzle")
    : "all that match";
  const isIdle =
    !isCurrent ||
    numbers?.length === 0 ||
    (!numbers && (!!params.duplicates || params.verdict === "faulty"));

  const arrange = (place: Query) =>
    action.run(() => change("library/arrange", { ...source, ...place }));
  const discard = async () => {
    await remove(
      ...(collection ? [collection] : names).map((collection) => ({ ...source, collection })),
    );
    setTicked([]);
  };
  const close = () => setDialog("");
  const opener = (name: string, words: string) => (
    <button disabled={isIdle} onClick={() => setDialog(name)}>
      {words}
    </button>
  );
  return (
    <>
      <div class="row toolbar">
        {ticked.length > 0 && (
          <b>
            {figure(ticked.length)} ticked
            {shelf.numbers &&
              unlisted.length > 0 &&
              `, of which ${unlisted.length} not in this list`}
          </b>
        )}
        {listed.some((it) => !isTicked.has(it)) && (
          <button
            onClick={() => setTicked([...new Set([...ticked, ...listed])].slice(0, MOST_TICKED))}
          >
            Tick {shelf.numbers ? "all" : "this page"}
          </button>
        )}
        {ticked.length > 0 && <button onClick={() => setTicked([])}>Tick none</button>}
        {opener("sheet", "Make a sheet")}
        {opener("export", "Export")}
        {numbers && opener("copy", "Copy to…")}
        {numbers && (
          <button
            disabled={isIdle}
            title="Soundness, beauty and rating"
            onClick={() => action.run(() => change("job/test", source))}
          >
            Test
          </button>
        )}
        {isArranged && shelf.numbers && ticked.length > 0 && (
          <>
            <button onClick={() => arrange({ before: listed.find((it) => !isTicked.has(it)) })}>
              To the top
            </button>
            <button onClick={() => arrange({})}>To the end</button>
          </>
        )}
        {collection && params.order && numbers && ticked.length === 0 && (
          <button
            disabled={isIdle}
            onClick={() =>
              action.run(() =>
                change("library/arrange", source).then(() =>
                  say("The collection is now arranged so."),
                ),
              )
            }
          >
            Keep this order
          </button>
        )}
        {ticked.length > 0 && <button onClick={() => action.run(discard)}>Remove</button>}
      </div>
      <Alert>{action.error}</Alert>
      {dialog === "sheet" && (
        <SheetDialog
          kind={numbers ? "list" : "selection"}
          title={`A sheet of ${what}`}
          source={source}
          onClose={close}
        />
      )}
      {dialog === "export" && (
        <Export source={source} what={what} name={collection ?? "puzzles"} onClose={close} />
      )}
      {dialog === "copy" && numbers && (
        <Copy source={source} what={what} names={names} onClose={close} />
      )}
    </>
  );
}
