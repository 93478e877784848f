import { useEffect } from "preact/hooks";
import { type Query, change, messageOf } from "../api";
import { Signal } from "../signal";
import { rescueFocus } from "./focus";

const READING_MS = 10_000;

const toast = new Signal<{ text: string; undo?: () => Promise<unknown> } | undefined>(undefined);

export const say = (text: string): void => toast.set({ text });

/** Puts things into the bin, and offers to put them back. */
export async function remove(...things: Query[]): Promise<void> {
  const binned = [];
  for (const thing of things) binned.push(...(await change("bin/put", thing)));
  const ids = binned.map(({ id }) => id);
  const undo = async () => {
    for (const id of ids) await change("bin/restore", { id });
  };
  if (ids.length > 0)
    toast.set({ text: `Removed ${binned.map((it) => it.text).join(", and ")}.`, undo });
}

export function Toast() {
  const shown = toast.use();
  useEffect(() => {
    if (!shown) return;
    // What was removed takes its button with it, a moment later.
    const timer = shown.undo
      ? setTimeout(() => rescueFocus(".toast button"), 300)
      : setTimeout(() => toast.set(undefined), READING_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  const undo = () => {
    toast.set(undefined);
    shown?.undo?.().then(
      () => say("It is back."),
      (error) => toast.set({ ...shown, text: messageOf(error) }),
    );
  };
  return (
    <div role="status" aria-label="Messages">
      {shown && (
        <p class="toast">
          <span>{shown.text}</span>
          {shown.undo && <button onClick={undo}>Undo</button>}
          <button aria-label="Dismiss" onClick={() => toast.set(undefined)}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
