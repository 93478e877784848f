import { type Query, fetchDocument, noteChange, pause, save } from "../api";
import { useAction, useCollectionNames, useLibrary, useLifetime, useLoaded } from "../asking";
import {
  Check,
  Choice,
  type Form,
  Input,
  type Options,
  RatingRange,
  ThemeChoice,
  asOptions,
  range,
  useForm,
} from "../ui/form";
import { Alert, Busy, Dialog, Notes } from "../ui/parts";
import { say } from "../ui/toast";

/**
 * What the puzzles are: a `list` of numbers, or one that is to stay `unseen`; a `selection` by
 * filters; those `like` one; the `next` for the source's pupil or class; or a sheet to be printed `again`.
 */
type Kind = "list" | "unseen" | "selection" | "like" | "next" | "again";

const TYPING_MS = 400;
/** As on the command line: of more puzzles than this, a dozen are printed unless a count is given. */
const MOST_UNCOUNTED = 240;

function Recipient({ form }: { form: Form }) {
  const pupils = useLibrary("pupil/list", {}).value ?? [];
  const classes = [...new Set(pupils.flatMap((pupil) => pupil.class ?? []))];
  const groups: [string, Options][] = [
    ["A class", classes.map((name) => [`class:${name}`, name])],
    ["A pupil", pupils.map(({ name }) => [`pupil:${name}`, name])],
  ];
  if (pupils.length === 0) return null;
  return (
    <Choice
      form={form}
      name="for"
      label="For"
      of={[["", "Anybody"]]}
      groups={groups.filter(([, of]) => of.length > 0)}
    />
  );
}

function Stock({ form }: { form: Form }) {
  const names = useCollectionNames();
  return (
    <>
      <Choice
        form={form}
        name="collection"
        label="From"
        of={[["", "The whole library"], ...asOptions(names)]}
      />
      <ThemeChoice form={form} />
      <RatingRange form={form} />
    </>
  );
}

export function SheetDialog(props: {
  kind: Kind;
  title: string;
  source: Query;
  onClose: () => void;
}) {
  const { kind, source, onClose } = props;
  const look = useForm(
    kind === "unseen" ? "unseen-sheet" : "sheet",
    kind === "unseen" ? { "no-solutions": "true" } : {},
  );
  // A sheet's title, whom it is for and how it is chosen are no habit, as its looks are.
  const choice = useForm(`sheet-choice.${props.title}`);
  const { for: recipient = "", low, high, ...chosen } = choice.values;
  const [, whom, name] = /^(class|pupil):(.*)/.exec(recipient) ?? [];
  const query: Query = {
    ...look.values,
    ...chosen,
    rating: range(low, high),
    ...source,
    ...(whom && { [whom]: name }),
  };
  const isRemembered = kind !== "again" && !!(query.pupil ?? query.class);
  const hasLevels = kind === "list" || kind === "unseen" || (kind === "selection" && !isRemembered);
  if (!hasLevels) query.level = undefined;
  const isLong = String(source.number).split(",").length > MOST_UNCOUNTED;
  if (isLong) query.count ||= 12;

  const preview = useLoaded(JSON.stringify(query), async (signal) => {
    await pause(TYPING_MS);
    const { content, notes } = await fetchDocument(
      "sheet",
      { ...query, format: "html", preview: true },
      signal,
    );
    return { page: await content.text(), notes };
  });
  const [action, lifetime] = [useAction(), useLifetime()];
  const download = (format: string) => () =>
    action.run(async () => {
      const { content, notes } = await fetchDocument("sheet", { ...query, format }, lifetime);
      save(
        content,
        `${[query.title || "Chess puzzles", query.pupil ?? query.class].filter(Boolean).join(", ")}.${format}`,
      );
      noteChange();
      // A second download would be a second sheet.
      if (isRemembered) {
        choice.set({ title: "" });
        onClose();
      }
      const news = notes.filter((note) => !preview.value?.notes.includes(note));
      if (isRemembered)
        news.push("The sheet is on the pupil’s page, to be marked or printed again.");
      if (news.length > 0) say(news.join(" "));
    });
  return (
    <Dialog title={props.title} onClose={onClose}>
      <div class="sheet">
        <div>
          <div class="row fields">
            {kind !== "again" && (
              <>
                <Input form={choice} name="title" label="Title" placeholder="Chess puzzles" />
                {kind === "next" ? <Stock form={choice} /> : <Recipient form={choice} />}
                <Input
                  form={choice}
                  name="count"
                  label="How many"
                  type="number"
                  min={1}
                  max={1200}
                  placeholder={source.number && !isLong ? "all" : "12"}
                />
              </>
            )}
            {hasLevels && (
              <Choice
                form={choice}
                name="level"
                label="Level"
                of={[
                  ["", "Any"],
                  ["easy", "The easiest third"],
                  ["medium", "The middle third"],
                  ["hard", "The hardest third"],
                ]}
              />
            )}
            {source.number && (
              <Choice
                form={choice}
                name="keep-order"
                label="Order on the sheet"
                of={[
                  ["", "Easiest first"],
                  ["true", "As listed"],
                ]}
              />
            )}
            <Choice
              form={look}
              name="per-page"
              label="To a page"
              of={asOptions(["6", "4", "12"])}
            />
            <Choice
              form={look}
              name="paper"
              label="Paper"
              of={[
                ["a4", "A4"],
                ["letter", "Letter"],
              ]}
            />
            <Choice
              form={look}
              name="orientation"
              label="At the bottom"
              of={[
                ["solver", "The solver"],
                ["white", "White"],
                ["black", "Black"],
              ]}
            />
            <Check form={look} name="hints" label="Print hints" />
            <Check form={look} name="hide-ratings" label="Hide the ratings" />
            <Check form={look} name="no-solutions" label="Leave the solutions out" />
          </div>
          <p class="row">
            <button class="primary" onClick={download("pdf")}>
              Download PDF
            </button>
            <button onClick={download("html")}>Download HTML</button>
          </p>
          {(preview.isBusy || action.isBusy) && (
            <Busy>Working out the answers… Close cancels it.</Busy>
          )}
          <Alert>{action.error ?? preview.error}</Alert>
          <Notes of={preview.value?.notes ?? []} />
        </div>
        {preview.latest && (
          <iframe
            title="Preview"
            aria-busy={preview.isBusy}
            sandbox=""
            srcdoc={preview.latest.page}
          />
        )}
      </div>
    </Dialog>
  );
}
