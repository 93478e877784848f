import type { Key } from "@lichess-org/chessground/types";
import { opposite } from "chessops/util";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { branchesOf } from "../answer/branches";
import { Points, Solution } from "../answer/Solution";
import { ask } from "../api";
import { useLoaded } from "../asking";
import { arrow } from "../board/Board";
import { positionOf, san, startsWith } from "../board/chess";
import { chain, useCursor } from "../board/cursor";
import { MoveField } from "../board/MoveField";
import { Line, Point } from "../board/Moves";
import { Stage } from "../board/Stage";
import { Link, urlOf } from "../route";
import type { Schemas } from "../types";
import { focusMoveField } from "../ui/focus";
import { Alert, Busy, NextButton, Rulings } from "../ui/parts";
import { capital } from "../words";
import { HELPS, type Sitting, useSitting } from "./sitting";

function creditInWords({ solved, rating, change }: Schemas["Credit"], isRepeat: boolean): string {
  const result = solved ? "It counts as solved." : "It counts as missed, and will come again.";
  if (isRepeat) return `${result} You have tried it before, so your rating stays ${rating}.`;
  const by = change ? ` (${change > 0 ? "+" : "−"}${Math.abs(change)})` : "";
  return `${result} Your rating is ${rating}${by}.`;
}

interface Props {
  storageKey: string;
  initial: Sitting;
  pupil: string;
  collection?: string;
  /** `isSkipped` says that nothing was recorded. */
  onNext: (isSkipped: boolean) => void;
  onAgain: () => void;
  children: ComponentChildren;
}

export function Solving({
  storageKey,
  initial,
  pupil,
  collection,
  onNext,
  onAgain,
  children,
}: Props) {
  const { number, posed, story, is_repeat: isRepeat } = initial.exercise;
  const learning = useRef<Promise<unknown>>(Promise.resolve());
  const asked = useLoaded(initial.id, (signal) => {
    const reply = ask("train/lesson", { number, collection }, undefined, signal);
    learning.current = reply.catch(() => undefined);
    return reply;
  });
  const { sitting, pending, error, play, askFor, retry } = useSitting(
    storageKey,
    initial,
    { pupil, collection },
    () => learning.current,
  );
  const { line, mistake, slips, hints, credit, end, verdict, text } = sitting;

  // A stored sitting may be of another library, in which the number is another puzzle's.
  const lesson = asked.value?.find((it) => it.posed.fen === posed.fen);
  const flaw = asked.value && (lesson ? lesson.flaw : "It is no longer in the library.");
  const shown = end && lesson;

  // The board follows the play, but for as long as the pupil is looking back.
  const front = pending?.move ? [...line, pending.move] : [...line, ...mistake.slice(0, 2)];
  const stage = JSON.stringify([front, end]);
  const [browsed, setBrowsed] = useState<{ stage: string; path: string[] }>();
  const path = browsed?.stage === stage ? browsed.path : front;
  const own = chain(pending?.move ? front : [...line, ...mistake]);
  const branches = shown
    ? [
        ...(end === "solved" ? own : []),
        ...branchesOf(shown),
        ...slips.flatMap(({ from, moves }) => chain([...from, ...moves])),
      ]
    : own;
  const cursor = useCursor(posed, branches, [path, (path) => setBrowsed({ stage, path })]);
  const [isFlipped, setFlipped] = useState(false);

  const isOpen = !end && !flaw && !pending;
  const isAtFront = cursor.path.join() === line.join();
  const explore = end && ((uci: string) => cursor.go([...cursor.path, uci]));
  const hint = hints.at(-1);
  const shapes = [
    ...(isAtFront && hint?.square ? [{ orig: hint.square as Key, brush: "green" }] : []),
    ...arrow(isAtFront ? hint?.move : undefined, "green"),
    ...arrow(
      mistake.length > 0 && cursor.path.length > line.length ? cursor.path.at(-1) : undefined,
      "red",
    ),
    ...arrow(
      end === "given up" ? cursor.ahead[0] : undefined,
      startsWith(lesson?.record.moves ?? [], cursor.path) ? "green" : "paleBlue",
    ),
  ];
  const help = HELPS[hints.length];
  const tone =
    verdict === "wrong"
      ? "bad"
      : verdict && verdict !== "unknown" && verdict !== "illegal"
        ? "good"
        : "";
  const { setup } = posed;
  const before = setup && positionOf(setup.fen);
  const tryAgain = () => {
    retry();
    focusMoveField();
  };
  useEffect(() => void (!end && document.activeElement === document.body && focusMoveField()), []);
  // On a phone, the board may be lying over the task and the verdict.
  useEffect(
    () => scrollTo(0, Math.min(scrollY, document.querySelector("main")?.offsetTop ?? 0)),
    [text, hints.length, end],
  );
  const isOwnWay = end === "solved" && line.join() !== lesson?.record.moves?.join();
  return (
    <div class="study">
      <Stage
        cursor={cursor}
        side={isFlipped ? opposite(posed.side) : posed.side}
        lastMove={setup?.move}
        shapes={shapes}
        onMove={explore || (isOpen && isAtFront ? play : undefined)}
        onFlip={() => setFlipped(!isFlipped)}
      >
        <MoveField
          position={end ? cursor.position : cursor.at(line)}
          onMove={explore || (isOpen ? play : undefined)}
        />
      </Stage>
      <div class="side">
        <section class="card" aria-label="Puzzle">
          <h2 class="task">{(lesson?.posed ?? posed).task}</h2>
          {!end && before && line.length + mistake.length === 0 && (
            <p class="faint">
              {capital(before.turn)} has just played {san(before, setup.move)}.
            </p>
          )}
          {!end && story && <p>{story}</p>}
          {!end && posed.plays_both_sides && <p class="faint">You make the moves of both sides.</p>}
          {!end && isRepeat && <p class="faint">You have met this one before.</p>}
          <div role="status" aria-label="Verdict">
            {flaw && <p class="summary">This puzzle is faulty, and does not count. {flaw}</p>}
            {text && <p class={`said ${tone}`}>{text}</p>}
            {hints.map(({ text }) => (
              <p class="summary">{text}</p>
            ))}
            {shown && isOwnWay && (
              <p class="line">
                <i>The main line is</i>
                <Line cursor={cursor} from={[]} moves={shown.record.moves ?? []} />
              </p>
            )}
            {shown && <p class={isOwnWay ? "faint" : "summary"}>{shown.record.answer?.summary}</p>}
            {shown && story && <p>In the game: {shown.record.origin?.text}</p>}
            {credit && <p class="faint">{creditInWords(credit, isRepeat)}</p>}
          </div>
          {!end && line.length + mistake.length > 0 && (
            <p class="line">
              <Line
                cursor={cursor}
                from={[]}
                moves={[...line, ...mistake]}
                marks={new Map([[line.length, "?"]])}
              />
            </p>
          )}
          {pending && (
            <Busy>
              {pending.move ? `Marking ${san(cursor.at(line), pending.move)}…` : "Thinking…"}
            </Busy>
          )}
          <Alert>{error ?? asked.error}</Alert>
          <p class="row">
            {end || flaw ? (
              <>
                <NextButton key="next" onClick={() => onNext(!credit)}>
                  Next puzzle
                </NextButton>
                <Link class="button" href={urlOf("/", { number, collection })}>
                  Analyse it
                </Link>
                {end && <button onClick={onAgain}>Solve it again</button>}
              </>
            ) : (
              <>
                {mistake.length > 0 && (
                  <NextButton key="again" onClick={tryAgain}>
                    Try again
                  </NextButton>
                )}
                <button aria-disabled={!help || !!pending} onClick={() => help && askFor(help)}>
                  {help ? `Hint: the ${help}` : "No more hints"}
                </button>
                <button aria-disabled={!!pending} onClick={() => askFor("solution")}>
                  Show the solution
                </button>
                <button onClick={() => onNext(true)}>Skip</button>
              </>
            )}
          </p>
          {!end && !flaw && !credit && (
            <p class="note">The idea is free. With more help, the puzzle counts as missed.</p>
          )}
          {shown && (
            <>
              <Points
                title="What you tried"
                of={slips.map(({ text, ...moves }) => (
                  <Point cursor={cursor} {...moves}>
                    {text}
                  </Point>
                ))}
              />
              <Rulings of={shown.rulings.filter(({ tone }) => tone === "bad")} />
              <p class="note">
                {[shown.credit, shown.rating && `The puzzle is rated ${shown.rating.value}`]
                  .filter(Boolean)
                  .join(". ")}
              </p>
            </>
          )}
        </section>
        {shown && <Solution puzzle={shown} cursor={cursor} />}
        {children}
      </div>
    </div>
  );
}
