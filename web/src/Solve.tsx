import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Chess } from "chessops/chess";
import { useEffect, useRef, useState } from "preact/hooks";
import { first } from "./api";
import { Board, MoveField, arrow } from "./Board";
import { after, positionOf, san, written } from "./chess";
import { loadExamples } from "./collection/load";
import { collection } from "./job";
import { JobStatus } from "./JobStatus";
import { type Puzzle, credit, sentence, studyGoal, taskOf, viewerOf } from "./report";
import { Link, statement, urlOf } from "./route";
import { Trainee } from "./trainee";

const REPLY_DELAY_MS = 350;
const trainee = new Trainee();

/** The whole line if `played` is right: the solution's move, any mate, or another solution of a problem. */
async function lineAfter(puzzle: Puzzle, start: Chess, line: string[], played: string[]) {
  const task = puzzle.stipulation;
  if (played.every((uci, ply) => uci === line[ply])) return line;
  if (after(start, ...played).isCheckmate() && !/^[hs]/.test(task ?? "")) return played;
  // Any line of a study is a line to `solve`, which only tests it.
  if (!task || studyGoal(puzzle)) return undefined;
  const query = { moves: played.join(" "), stipulation: task, "first-move": "solution" };
  const other = (await first("solve", query, puzzle.fen).catch(() => undefined))?.report?.moves;
  return other && other.length > played.length ? other : undefined;
}

function Attempt({ puzzle, start, onNext }: { puzzle: Puzzle; start: Chess; onNext: () => void }) {
  const [{ line, ply }, setPlay] = useState({ line: puzzle.moves, ply: 0 });
  const [said, setSaid] = useState({ tone: "", text: "Your move." });
  const [hints, setHints] = useState({ now: 0, ever: 0 });
  const next = useRef<HTMLButtonElement>(null);
  const position = after(start, ...line.slice(0, ply));
  const [isOver, isWaiting] = [ply >= line.length, ply % 2 === 1];
  useEffect(() => {
    if (isOver) return next.current?.focus();
    const timer = isWaiting
      ? setTimeout(() => setPlay({ line, ply: ply + 1 }), REPLY_DELAY_MS)
      : undefined;
    return () => clearTimeout(timer);
  }, [ply]);

  /** A move that works as well costs nothing, and the solver looks on for the line's. */
  async function markInStudy(tried: string[]) {
    setSaid({ tone: "", text: "Checking…" });
    const { fen, ...query } = statement(puzzle);
    const attempt = tried.join(" ");
    const reply = await first("check", { ...query, attempt }, fen).catch(() => undefined);
    const check = reply?.report?.check;
    if (check?.verdict === "wrong") {
      trainee.record(puzzle, 0);
      return setSaid({ tone: "bad", text: check.text });
    }
    setSaid({ tone: "", text: `${check?.text ?? ""} The main line has another move.` });
  }

  async function play(uci: string) {
    const tried = [...line.slice(0, ply), uci];
    const found = await lineAfter(puzzle, start, line, tried);
    if (!found && studyGoal(puzzle)) return markInStudy(tried);
    if (!found) {
      trainee.record(puzzle, 0);
      const why =
        ply === 0 && puzzle.explanation?.find((it) => it.move === uci && it.refutation)?.text;
      return setSaid({
        tone: "bad",
        text: why ? sentence(why) : `${san(position, uci)} is not it. Try again.`,
      });
    }
    const isLast = ply + 2 >= found.length;
    if (isLast) trainee.record(puzzle, hints.ever > 0 ? 0.5 : 1);
    setPlay({ line: found, ply: ply + 1 });
    setHints({ ...hints, now: 0 });
    setSaid({ tone: "good", text: isLast ? "Solved!" : `${san(position, uci)} is right. Go on.` });
  }
  const expected = line[ply] ?? "";
  const hint = () => {
    setHints({ now: hints.now + 1, ever: hints.ever + 1 });
    setSaid({
      tone: "",
      text:
        hints.now === 0
          ? `Look at the man on ${expected.slice(0, 2)}.`
          : `Play ${san(position, expected)}.`,
    });
  };
  const giveUp = () => {
    trainee.record(puzzle, 0);
    setPlay({ line, ply: line.length });
    setSaid({ tone: "", text: "This is the solution." });
  };
  const pointer = arrow(expected, "green");
  const shapes: DrawShape[] =
    isOver || hints.now === 0 ? [] : [hints.now === 1 ? { ...pointer, dest: undefined } : pointer];
  const onMove = isOver || isWaiting ? undefined : play;
  const scores = [...trainee.results.values()];
  return (
    <main class="study">
      <section class="stage" aria-label="Board">
        <Board
          position={position}
          orientation={viewerOf(puzzle)}
          lastMove={line[ply - 1] ?? puzzle.setup?.move}
          shapes={shapes}
          onMove={onMove}
        />
      </section>
      <div class="side">
        <section class="card" aria-label="The puzzle">
          <h2>
            {taskOf(puzzle)} <small>{credit(puzzle)}</small>
          </h2>
          <p role="status" class={`said ${said.tone}`}>
            {said.text}
          </p>
          <p class="played">{written(start, line.slice(0, ply))}</p>
          {isOver ? (
            <div class="row">
              <button ref={next} class="primary" onClick={onNext}>
                Next puzzle
              </button>
              <Link href={urlOf(puzzle)}>Analyse it</Link>
              {puzzle.rating && <span class="faint">It is rated {puzzle.rating.value}.</span>}
            </div>
          ) : (
            <div class="row">
              <MoveField position={position} onMove={onMove} />
              <button disabled={isWaiting} onClick={hint}>
                Hint
              </button>
              <button onClick={giveUp}>Show the solution</button>
            </div>
          )}
          {isOver &&
            puzzle.explanation
              ?.slice(0, 3)
              .map(({ text }) => <p class="faint">{sentence(text)}</p>)}
        </section>
        <section class="card" aria-label="Your level">
          <h2>
            Your level <strong>{trainee.rating ?? "?"}</strong>{" "}
            <small>
              {scores.filter(Boolean).length} of {scores.length} solved
            </small>
          </h2>
          <p class="row">
            {[...trainee.results].slice(-16).map(([it, score]) => (
              <Link href={urlOf(it)} class={`badge ${score ? "good" : "bad"}`}>
                {score ? "✓" : "✗"} {it.rating?.value}
              </Link>
            ))}
          </p>
          <p class="faint">
            The next puzzle is the one nearest your level. A hint halves the credit.
          </p>
        </section>
      </div>
    </main>
  );
}

export function Solve() {
  const job = collection.use();
  const current = useRef<Puzzle>();
  const [round, setRound] = useState(0);
  const puzzle = (current.current ??= trainee.next(job.puzzles));
  const start = puzzle && positionOf(puzzle.fen);
  const advance = () => {
    current.current = undefined;
    setRound(round + 1);
  };
  if (puzzle && start)
    return <Attempt key={round} puzzle={puzzle} start={start} onNext={advance} />;
  const again = () => {
    trainee.results.clear();
    advance();
  };
  const hasPlayed = job.puzzles.some((it) => trainee.results.has(it));
  return (
    <main class="stack narrow">
      <section class="card">
        <h2>
          {hasPlayed
            ? `That was the last. Your level is ${trainee.rating}.`
            : "There is nothing to solve yet"}
        </h2>
        <p>
          The puzzles come from the <Link href="/collection">collection</Link>: open a file there,
          or <Link href="/compose">compose</Link> some.
        </p>
        <button class="primary" onClick={hasPlayed ? again : loadExamples}>
          {hasPlayed ? "Start again" : "Load the examples"}
        </button>
        {job.version > 0 && <JobStatus job={job} noun="puzzle" />}
      </section>
    </main>
  );
}
