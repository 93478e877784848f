import { type Puzzle, type Solution, studyGoal } from "../report";
import type { Cursor } from "./Moves";

/** What the status means, and what it rests on. */
export function studyVerdict(puzzle: Puzzle, { status, basis, failure }: Solution): string {
  const goal = studyGoal(puzzle);
  const engine = puzzle.engine === "builtin" ? "the built-in engine" : puzzle.engine;
  const ground = {
    tablebase: "This is proved by the tablebases",
    search: "This is proved",
    engine: `This is the opinion of ${engine ?? "an engine"}, not a proof`,
  }[basis ?? "engine"];
  if (status === "unknown") return `the ${goal} is neither confirmed nor refuted`;
  if (failure) return `${failure.text} ${ground}`;
  if (status === "sound") return `the line ${goal}s, and there is no second solution. ${ground}`;
  return `${status === "cooked" ? `there is a second way to ${goal}` : `no move ${goal}s`}. ${ground}`;
}

/** The idea of a study, and the other moves that work. */
export function StudyNotes({ puzzle, cursor }: { puzzle: Puzzle; cursor: Cursor }) {
  const show = (ply: number, moves: string[]) =>
    cursor.setPath([...puzzle.moves.slice(0, ply - 1), ...moves.slice(0, 1)]);
  return (
    <>
      {puzzle.answer?.goal && <p>{puzzle.answer.summary}</p>}
      <ul class="remarks">
        {puzzle.solution?.duals?.map(({ ply, moves, text }) => (
          <li>
            <button class="plain" onClick={() => show(ply, moves)}>
              {text}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
