import { useEffect, useRef, useState } from "preact/hooks";
import { ask, change, noteChange, revision } from "../api";
import { useAction, useAsked, useLoaded } from "../asking";
import { Link, urlOf } from "../route";
import { useStored } from "../stored";
import type { Job } from "../types";
import { Alert } from "../ui/parts";
import { figure } from "../words";

const POLL_MS = 500;

export const isAtWork = ({ state }: Job): boolean => state === "waiting" || state === "running";

/** The server's jobs, the latest first. As they get on, all that shows the library is renewed. */
export function useJobs(): Job[] {
  const [polls, setPolls] = useState(0);
  const load = (signal: AbortSignal) => ask("job/list", {}, undefined, signal);
  const { value: jobs } = useLoaded("jobs", load, revision.use() + polls);
  const seen = useRef<string>();
  useEffect(() => {
    if (!jobs) return;
    const progress = JSON.stringify(jobs.map(({ state, status }) => [state, status.doing]));
    if (seen.current && seen.current !== progress) noteChange();
    seen.current = progress;
    if (!jobs.some(isAtWork)) return;
    const timer = setTimeout(() => setPolls((count) => count + 1), POLL_MS);
    return () => clearTimeout(timer);
  }, [jobs]);
  return jobs ?? [];
}

function Refusals({ job }: { job: Job }) {
  const [isOpen, setOpen] = useState(false);
  const { refused } = job.status;
  const whole = useAsked("job/list", isOpen && !isAtWork(job) ? { job: job.id } : undefined);
  const refusals = whole.value?.[0]?.status.refusals ?? [];
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="bad">
        {figure(refused)} {refused === 1 ? "entry" : "entries"} could not be taken
      </summary>
      {isAtWork(job) && <p>They are listed once the job is over.</p>}
      <Alert>{whole.error}</Alert>
      {refusals.length > 0 && (
        <ul class="scrolls" tabIndex={0} aria-label="Refused entries">
          {refusals.map((refusal) => (
            <li>{refusal}</li>
          ))}
        </ul>
      )}
      {refusals.length > 0 && refusals.length < refused && (
        <p>These are the first {figure(refusals.length)}.</p>
      )}
    </details>
  );
}

const STATES = {
  waiting: "Waiting",
  running: "At work",
  done: "Done",
  cancelled: "Cancelled",
  failed: "Failed",
};

export function JobReport({ job, onHide }: { job: Job; onHide?: () => void }) {
  const { id, title, state, status, kind } = job;
  const cancel = useAction();
  return (
    <article class="job" aria-label={title}>
      <div class="row spread">
        <span role="status">
          <b class={`badge ${state === "failed" ? "bad" : ""}`}>{STATES[state]}</b> {title}
        </span>
        {isAtWork(job) ? (
          <button onClick={() => cancel.run(() => change("job/cancel", { job: id }))}>
            Cancel
          </button>
        ) : (
          onHide && <button onClick={onHide}>Hide</button>
        )}
      </div>
      {isAtWork(job) && (
        <p class="row faint">
          <progress aria-label="Progress" {...(status.share ? { value: status.share } : {})} />{" "}
          {status.doing}
        </p>
      )}
      {status.outcome.map((sentence) => (
        <p>{sentence} </p>
      ))}
      {state === "cancelled" && <p>What was done is kept.</p>}
      <Alert>{status.failure ?? cancel.error}</Alert>
      {status.refused > 0 && <Refusals job={job} />}
      {kind === "import" && (
        <p class="row">
          {status.collections.map((collection) => (
            <Link class="button" href={urlOf("/library", { collection })}>
              Open {collection}
            </Link>
          ))}
        </p>
      )}
    </article>
  );
}

/** The jobs of some kinds: those at work, the latest of each, and the earlier ones out of the way. */
export function Jobs({ kinds }: { kinds: Job["kind"][] }) {
  const jobs = useJobs().filter(({ kind }) => kinds.includes(kind));
  const [hidden, setHidden] = useStored<string[]>("hidden-jobs", []);
  const nameOf = ({ id, date }: Job) => `${date} ${id}`;
  const yesterday = new Date(Date.now() - 86_400_000).toLocaleDateString("sv");
  const latest = kinds.map((kind) =>
    jobs.find((job) => job.kind === kind && !isAtWork(job) && job.date >= yesterday),
  );
  const isShown = (job: Job) =>
    isAtWork(job) || (latest.includes(job) && !hidden.includes(nameOf(job)));
  const earlier = jobs.filter((job) => !isShown(job));
  if (jobs.length === 0) return null;
  return (
    <section class="card jobs" aria-label="Jobs">
      {jobs.filter(isShown).map((job) => (
        <JobReport
          key={job.id}
          job={job}
          onHide={() => setHidden([nameOf(job), ...hidden].slice(0, 20))}
        />
      ))}
      {earlier.length > 0 && (
        <details>
          <summary>Earlier jobs ({earlier.length})</summary>
          {earlier.map((job) => (
            <JobReport key={job.id} job={job} />
          ))}
        </details>
      )}
    </section>
  );
}
