import type { Job } from "./job";

const MOST_ERRORS = 50;

export function JobStatus({ job, noun }: { job: Job; noun: string }) {
  const { puzzles, errors, notes, total } = job;
  const count = `${puzzles.length.toLocaleString("en")} ${noun}${puzzles.length === 1 ? "" : "s"}`;
  return (
    <div class="status">
      {job.isRunning && (
        <div class="row">
          {total ? (
            <progress aria-label="Progress" max={total} value={job.done} />
          ) : (
            <progress aria-label="Progress" />
          )}
          <span>{count} so far</span>
          <button onClick={() => job.cancel()}>Cancel</button>
        </div>
      )}
      <p role="status" class="faint">
        {!job.isRunning && job.version > 0 && `${count}. `}
        {notes.join(" ")}
      </p>
      {errors.length === 1 && <p role="alert">{errors[0]}</p>}
      {errors.length > 1 && (
        <details role="alert">
          <summary>{errors.length.toLocaleString("en")} records could not be used</summary>
          {errors.slice(0, MOST_ERRORS).map((error) => (
            <p>{error}</p>
          ))}
        </details>
      )}
    </div>
  );
}
