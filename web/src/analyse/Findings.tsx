import { useEffect, useState } from "preact/hooks";
import { first, messageOf } from "../api";
import {
  type Beauty,
  type Puzzle,
  type Rating,
  type Remark,
  type Report,
  credit,
  inWords,
  sentence,
  statusOf,
  studyGoal,
  taskOf,
} from "../report";
import { statement } from "../route";
import { Branches, type Cursor, Line, Move, SolutionTree } from "./Moves";
import { StudyNotes, studyVerdict } from "./Study";

interface Props {
  puzzle: Puzzle;
  cursor: Cursor;
}

/** Four ratings in five lie within so many deviations of the estimate. */
const REACH_OF_80 = 1.2816;
const [LOWEST, HIGHEST] = [400, 3000];
const onScale = (rating: number) =>
  Math.min(100, Math.max(0, (100 * (rating - LOWEST)) / (HIGHEST - LOWEST)));

function verdictOf(puzzle: Puzzle): [good: boolean, name: string, why: string] {
  const { solution, verification, stipulation, moves } = puzzle;
  if (solution && studyGoal(puzzle))
    return [solution.status === "sound", statusOf(solution), studyVerdict(puzzle, solution)];
  if (solution && stipulation) {
    const count = Math.max(solution.keys.length, solution.lines.length);
    const found = `${count} ${stipulation.startsWith("h") ? "solution" : "key"}${count === 1 ? "" : "s"}`;
    const why = {
      sound: found,
      cooked: found,
      short: `it can be solved as ${solution.shortest}`,
      "no-solution": `nothing fulfils ${stipulation}`,
      unknown: "the search ended before it was settled",
    };
    return [solution.status === "sound", statusOf(solution), why[solution.status]];
  }
  if (!verification || moves.length === 0) return [false, "no tactic", "no move stands out"];
  if (!verification.unique)
    return [false, "not unique", `${verification.engine} finds other moves as good`];
  return [
    true,
    "unique",
    `${verification.engine} finds no other move ${verification.wins ? "that wins" : "as good"}`,
  ];
}

function Verdict({ puzzle }: { puzzle: Puzzle }) {
  const [isGood, name, why] = verdictOf(puzzle);
  const { legality, solution, warnings } = puzzle;
  const words = { legal: "legal", illegal: "illegal", unknown: "no obstacle found" };
  return (
    <section class="card" aria-label="Verdict">
      <h2>
        {taskOf(puzzle)} <small>{credit(puzzle)}</small>
      </h2>
      <p>
        <b class={`badge ${isGood ? "good" : "bad"}`}>{name}</b> {sentence(why)}
      </p>
      {legality && (
        <p>
          <b class={`badge ${legality.verdict === "illegal" ? "bad" : ""}`}>
            {words[legality.verdict]}
          </b>{" "}
          {legality.reasons.map(sentence).join(" ") || "It looks as if it could arise in a game."}
        </p>
      )}
      {[...(puzzle.stipulation ? (solution?.notes ?? []) : []), ...warnings].map((it) => (
        <p class="faint">{sentence(it)}</p>
      ))}
    </section>
  );
}

function Difficulty({ puzzle, cursor, rating }: Props & { rating: Rating }) {
  const [low, high] = [-1, 1].map((sign) =>
    Math.round(rating.value + sign * REACH_OF_80 * (rating.sd ?? 0)),
  ) as [number, number];
  const scale =
    rating.scale === "lichess-puzzle"
      ? "Lichess’s puzzle scale, not FIDE’s"
      : `the scale “${rating.scale}”`;
  return (
    <section class="card" aria-label="Rating">
      <h2>
        Rating <strong>{rating.value}</strong>{" "}
        {rating.sd && (
          <small>
            {low} to {high}, four times in five
          </small>
        )}
      </h2>
      <div class="range" aria-hidden>
        <span style={{ left: `${onScale(low)}%`, right: `${100 - onScale(high)}%` }} />
        <b style={{ left: `${onScale(rating.value)}%` }} />
      </div>
      <div class="bars">
        {rating.moves.map(({ move, rating: value }, at) => (
          <>
            <Move cursor={cursor} from={puzzle.moves.slice(0, 2 * at)} uci={move} />
            <span
              class={`bar ${at === rating.hardest ? "top" : ""}`}
              style={{ width: `${onScale(value)}%` }}
            />
            <span>{value}</span>
            <small class="faint">
              {at === rating.hardest && rating.moves.length > 1 && "hardest"}
            </small>
          </>
        ))}
      </div>
      {!rating.extrapolated && (
        <p class="row">
          {puzzle.themes?.map((theme) => (
            <span class="chip">{inWords(theme)}</span>
          ))}
        </p>
      )}
      <p class="faint">
        On {scale}.
        {rating.extrapolated && " Extrapolated: the network learnt from games, not compositions."}
      </p>
    </section>
  );
}

function Remarks({ puzzle, cursor, remarks }: Props & { remarks: Remark[] }) {
  const pathOf = ({ ply, move, refutation }: Remark) =>
    move && refutation ? [move, refutation] : puzzle.moves.slice(0, ply ?? 0);
  return (
    <ul class="remarks">
      {remarks.map((remark) => (
        <li class={remark.refutation && "tempting"}>
          <button class="plain" onClick={() => cursor.setPath(pathOf(remark))}>
            {sentence(remark.text)}
          </button>
        </li>
      ))}
    </ul>
  );
}

function Terms({ beauty, ...props }: Props & { beauty: Beauty }) {
  const terms = Object.entries({ ...beauty.principles, ...beauty.themes });
  const largest = Math.max(1, ...terms.map(([, value]) => Math.abs(value)));
  const ranks = Object.entries(beauty.percentiles ?? {}).map(
    ([among, share]) => `${Math.round(share)}% of ${among}`,
  );
  const limit = beauty.partial
    ? "partial: the line does not mate"
    : beauty.unvalidated && "unvalidated for this task";
  return (
    <section class="card" aria-label="Beauty">
      <h2>
        Beauty <strong>{beauty.score.toFixed(2)}</strong>{" "}
        <small>{limit || (ranks.length > 0 && `above ${ranks.join(" and ")}`)}</small>
      </h2>
      <div class="bars">
        {terms.map(([name, value]) => (
          <>
            <span>{inWords(name)}</span>
            <span
              class={`bar ${value < 0 ? "minus" : name in beauty.themes ? "top" : ""}`}
              style={{ width: `${(100 * Math.abs(value)) / largest}%` }}
            />
            <span>{value.toFixed(2)}</span>
            <span />
          </>
        ))}
      </div>
      <Remarks {...props} remarks={[...(beauty.patterns ?? []), ...beauty.commentary]} />
    </section>
  );
}

function MeaningfulTree({ puzzle, cursor }: Props) {
  const [isWanted, setWanted] = useState(false);
  const [found, setFound] = useState<Pick<Report, "tree" | "error">>();
  useEffect(() => {
    if (!isWanted) return;
    const [request, { fen, ...query }] = [new AbortController(), statement(puzzle)];
    first("tree", query, fen, request.signal).then(
      ({ report }) =>
        setFound({ tree: report?.tree, error: report?.error ?? report?.warnings.join("; ") }),
      (error) => request.signal.aborted || setFound({ error: messageOf(error) }),
    );
    return () => request.abort();
  }, [isWanted]);
  const tree = found?.tree;
  return (
    <section class="card" aria-label="Meaningful tree">
      <h2>
        Meaningful tree{" "}
        {tree && (
          <small>
            {tree.class}, by {tree.engine} at depth {tree.depth}
            {tree.truncated && ", sampled"}
          </small>
        )}
      </h2>
      <p class="faint">
        The solver’s winning moves and the best defences: what a strong player has to look at.
      </p>
      {!isWanted && <button onClick={() => setWanted(true)}>Grow the tree</button>}
      {isWanted && !found && <progress aria-label="Growing" />}
      {found && !tree && <p role="alert">{sentence(found.error ?? "")}</p>}
      {tree?.moves.length === 0 && <p>No first move wins at this depth.</p>}
      {tree && (
        <div class="tree scrolls">
          <Branches cursor={cursor} from={[]} nodes={tree.moves} />
        </div>
      )}
    </section>
  );
}

export function Findings(props: Props) {
  const { puzzle, cursor } = props;
  const { rating, solution, explanation, beauty, verification, moves } = puzzle;
  const hasTree = puzzle.stipulation && solution && (solution.play ?? solution.lines).length > 0;
  return (
    <>
      <Verdict puzzle={puzzle} />
      {moves.length > 0 && (
        <section class="card" aria-label="Solution">
          <h2>Solution</h2>
          {hasTree ? (
            <SolutionTree cursor={cursor} solution={solution} />
          ) : (
            <Line cursor={cursor} line={moves} />
          )}
          {studyGoal(puzzle) && <StudyNotes puzzle={puzzle} cursor={cursor} />}
          {!studyGoal(puzzle) && verification?.unique === false && (
            <p class="line">
              <i>As good:</i>
              {verification.alternatives.map(({ ply, move }) => (
                <Move cursor={cursor} from={moves.slice(0, ply - 1)} uci={move} />
              ))}
            </p>
          )}
        </section>
      )}
      {rating && <Difficulty {...props} rating={rating} />}
      {!!explanation?.length && (
        <section class="card" aria-label="Why it is hard">
          <h2>Why it is hard</h2>
          <Remarks {...props} remarks={explanation} />
        </section>
      )}
      {beauty && <Terms {...props} beauty={beauty} />}
      <MeaningfulTree {...props} />
    </>
  );
}
