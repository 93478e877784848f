import { Chess } from "chessops/chess";
import { useMemo, useRef } from "preact/hooks";
import { PASS, after, positionOf, san, startsWith } from "./chess";

/** A move that the findings know of. What follows is made only when it is wanted. */
export interface Branch {
  move: string;
  next: () => Branch[];
}

export const chain = ([move, ...rest]: string[]): Branch[] =>
  move ? [{ move, next: () => chain(rest) }] : [];

/** The position on the board, as the moves that lead to it. */
export interface Cursor {
  path: string[];
  position: Chess;
  at: (path: string[]) => Chess;
  /** What stands before the move that follows `path`: "3." or "3...". */
  numberAfter: (path: string[]) => string;
  /** The move that follows `path`, with the signs that the task has. */
  name: (path: string[], uci: string) => string;
  /** Goes to `path`. Forward then follows `line`, which starts with it. */
  go: (path: string[], line?: string[]) => void;
  /** The moves that lie ahead. */
  ahead: string[];
  /** Whether the findings have these moves. */
  isKnown: boolean;
}

interface Start {
  fen: string;
  first_ply: number;
  marks_stalemate?: boolean;
}

export function useCursor(
  { fen, first_ply: firstPly, marks_stalemate: marksStalemate }: Start,
  branches: Branch[],
  [wanted, setPath]: [string[], (path: string[]) => void],
): Cursor {
  const start = useMemo(
    () => ({ position: positionOf(fen) ?? Chess.default(), reached: new Map<string, Chess>() }),
    [fen],
  );
  const trail = useRef<{ fen: string; line: string[] }>();

  /** The position after as much of `path` as is legal, and how much that is. */
  const walk = (path: string[]): [Chess, number] => {
    let [position, key] = [start.position, ""];
    for (const [ply, uci] of path.entries()) {
      const next = start.reached.get((key += uci)) ?? after(position, uci);
      if (!next) return [position, ply];
      start.reached.set(key, (position = next));
    }
    return [position, path.length];
  };
  const following = (path: string[]) =>
    path.reduce<Branch[] | undefined>((known, uci) => {
      const same = known?.filter(({ move }) => move === uci);
      return same?.length ? same.flatMap((it) => it.next()) : undefined;
    }, branches);

  const [position, legal] = walk(wanted);
  const path = wanted.slice(0, legal);
  // Back and then Forward stays in the variation.
  const earlier = trail.current?.fen === fen ? trail.current.line : [];
  const isKnown = !!following(path);
  const isRetraced =
    startsWith(earlier, path) &&
    !(path.length === 0 && branches.length > 0) &&
    (!isKnown || !!following(earlier));
  const line = isRetraced ? [...earlier] : [...path];
  for (let known = following(line); known?.[0];) {
    const { move } = known[0];
    line.push(move);
    known = known.filter((it) => it.move === move).flatMap((it) => it.next());
  }
  return {
    path,
    position,
    at: (path) => walk(path)[0],
    numberAfter: ({ length }) =>
      `${((firstPly + length) >> 1) + 1}${(firstPly + length) % 2 ? "..." : "."}`,
    name: (path, uci) => san(walk(path)[0], uci, marksStalemate),
    go: (to, sequel = startsWith(line, to) ? line : to) => {
      trail.current = { fen, line: sequel };
      setPath(to);
    },
    ahead: line.slice(path.length),
    isKnown,
  };
}

/** One move on and one back. A pass is no stop. */
export function steps({ path, ahead }: Cursor): { back: string[]; forward: string[] } {
  return {
    back: path.slice(0, path.at(-2) === PASS ? -2 : -1),
    forward: [...path, ...ahead.slice(0, ahead[0] === PASS ? 2 : 1)],
  };
}
