import { useState } from "preact/hooks";
import { change, pasted, upload } from "../api";
import { useAction } from "../asking";
import { Check, Input, TextArea, submitting, useForm } from "../ui/form";
import { Alert, Busy, FileDrop } from "../ui/parts";

export const STARTER = "starter";

export function AddPuzzles({ names, current }: { names: string[]; current?: string }) {
  const form = useForm("add");
  const { text = "", into = "", foreign } = form.values;
  const action = useAction();
  // On a phone it would push the puzzles off the screen.
  const [isOpen, setOpen] = useState(names.length === 0 || !!text || innerWidth > 832);
  const add = async (files: File[], unnamed?: string) => {
    const collection = into.trim() || current || unnamed;
    await change("job/import", {
      upload: await upload(files),
      collection,
      "ignore-ratings": foreign,
    });
    form.set({ into: "", foreign: "", ...(unnamed && { text: "" }) });
  };
  const addText = () => add([pasted(text)], "Pasted");
  return (
    <details class="card" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Add puzzles</summary>
      <form class="stack" onSubmit={submitting(() => text.trim() && action.run(addText))}>
        <Input
          form={form}
          name="into"
          label="Into the collection"
          placeholder={current ?? "named after each file"}
          among={names}
        />
        <Check form={form} name="foreign" label="Their ratings are not on Lichess’s scale" />
        <FileDrop
          label="Choose or drop files"
          hint="PGN, CSV, EPD, Olive or Popeye. Games are searched for puzzles."
          onFiles={(files) => action.run(() => add(files))}
        />
        <TextArea form={form} name="text" label="Or paste them" />
        <div class="row">
          <button disabled={!text.trim()}>Add the text</button>
          {!names.includes(STARTER) && (
            <button
              type="button"
              onClick={() => action.run(() => change("import", { starter: true }))}
            >
              Add the starter collection
            </button>
          )}
        </div>
        {action.isBusy && <Busy>Sending…</Busy>}
        <Alert>{action.error}</Alert>
      </form>
    </details>
  );
}
