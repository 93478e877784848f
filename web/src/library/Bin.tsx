import { useState } from "preact/hooks";
import { change } from "../api";
import { useAction, useLibrary } from "../asking";
import { Alert, Busy } from "../ui/parts";
import { say } from "../ui/toast";
import { capital } from "../words";

export function Bin() {
  const binned = useLibrary("bin/list", {}).value ?? [];
  const [isAsking, setAsking] = useState(false);
  const action = useAction();
  const empty = async () => {
    await change("bin/empty");
    setAsking(false);
    say("The bin is empty.");
  };
  if (binned.length === 0) return null;
  return (
    <details class="card">
      <summary>Bin ({binned.length})</summary>
      {binned.map(({ id, text, date }) => (
        <p class="row spread" key={id}>
          <span class="grow">
            {capital(text)} <small class="faint">{date}</small>
          </span>
          <button
            aria-label={`Put back ${text}`}
            onClick={() => action.run(() => change("bin/restore", { id }))}
          >
            Put back
          </button>
        </p>
      ))}
      {isAsking && <p class="bad">All of this will be deleted, and that cannot be undone.</p>}
      <p class="row">
        <button onClick={() => setAsking(!isAsking)}>
          {isAsking ? "Keep it" : "Empty the bin"}
        </button>
        {isAsking && <button onClick={() => action.run(empty)}>Delete for good</button>}
      </p>
      {action.isBusy && <Busy>At work…</Busy>}
      <Alert>{action.error}</Alert>
    </details>
  );
}
