import type { Chess } from "chessops/chess";
import { PASS, after, moveNumber, san } from "../chess";
import type { Attack, Solution, TreeNode, Variation } from "../report";

/** The position on the board, as the moves that lead to it. */
export interface Cursor {
  start: Chess;
  path: string[];
  setPath: (path: string[]) => void;
}

interface At {
  cursor: Cursor;
  /** The moves before. */
  from: string[];
}

export function Move({
  cursor,
  from,
  uci,
  mark = "",
  bare,
}: At & { uci: string; mark?: string; bare?: boolean }) {
  const [position, path] = [after(cursor.start, ...from), [...from, uci]];
  return (
    <button
      class="move"
      aria-current={path.join() === cursor.path.join()}
      onClick={() => cursor.setPath(path)}
    >
      {!bare && <span class="faint">{moveNumber(position)}</span>}
      {san(position, uci) + mark}
    </button>
  );
}

export function Line({ cursor, line }: { cursor: Cursor; line: string[] }) {
  const isBlacks = (ply: number) => (cursor.start.turn === "black") === (ply % 2 === 0);
  return (
    <p class="line">
      {line.map((uci, ply) => (
        <Move cursor={cursor} from={line.slice(0, ply)} uci={uci} bare={ply > 0 && isBlacks(ply)} />
      ))}
    </p>
  );
}

function Attacks({ cursor, from, attacks, mark }: At & { attacks: Attack[]; mark?: string }) {
  return attacks.map(({ move, threats, zugzwang, variations }) => {
    const path = [...from, move];
    return (
      <>
        <Move cursor={cursor} from={from} uci={move} mark={mark} />
        {zugzwang && path.length === 1 && <i>zugzwang</i>}
        {threats && (
          <>
            <i>threatens</i>
            <Attacks cursor={cursor} from={[...path, PASS]} attacks={threats} />
          </>
        )}
        {variations && <Variations cursor={cursor} from={path} variations={variations} />}
      </>
    );
  });
}

function Variations({ cursor, from, variations }: At & { variations: Variation[] }) {
  return (
    <ul>
      {variations.map(({ defences, continuations, dual }) => {
        // The answers follow whichever of these defences is on the board.
        const chosen =
          defences.find((it) => it === cursor.path[from.length]) ?? defences[0] ?? PASS;
        return (
          <li>
            {defences.map((uci, at) => (
              <>
                {at > 0 && "/"}
                <Move cursor={cursor} from={from} uci={uci} bare={at > 0} />
              </>
            ))}
            {dual && <i>dual:</i>}
            <Attacks cursor={cursor} from={[...from, chosen]} attacks={continuations} />
          </li>
        );
      })}
    </ul>
  );
}

export function SolutionTree({ cursor, solution }: { cursor: Cursor; solution: Solution }) {
  const { play = [], lines, tries = [], set_play: setPlay } = solution;
  return (
    <div class="tree">
      {play.slice(0, 4).map((key) => (
        <div>
          <Attacks cursor={cursor} from={[]} attacks={[key]} mark="!" />
        </div>
      ))}
      {lines.slice(0, 30).map((line) => (
        <Line cursor={cursor} line={line} />
      ))}
      {tries.length > 0 && (
        <details>
          <summary>Tries ({tries.length})</summary>
          {tries.map(({ move, refutation }) => (
            <div>
              <Move cursor={cursor} from={[]} uci={move} mark="?" />
              <i>but</i>
              <Move cursor={cursor} from={[move]} uci={refutation} mark="!" />
            </div>
          ))}
        </details>
      )}
      {setPlay && (
        <details>
          <summary>Set play</summary>
          <Variations cursor={cursor} from={[PASS]} variations={setPlay} />
        </details>
      )}
    </div>
  );
}

export function Branches({ cursor, from, nodes }: At & { nodes: TreeNode[] }) {
  return (
    <ul>
      {nodes.map(({ move, score, replies }) => (
        <li>
          <Move cursor={cursor} from={from} uci={move} />
          <small class="faint">{score}</small>
          {replies && <Branches cursor={cursor} from={[...from, move]} nodes={replies} />}
        </li>
      ))}
    </ul>
  );
}
