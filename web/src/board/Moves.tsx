import type { ComponentChildren } from "preact";
import type { Cursor } from "./cursor";

export interface At {
  cursor: Cursor;
  /** The moves before. */
  from: string[];
}

interface MoveProps extends At {
  uci: string;
  mark?: string;
  /** Whether it needs no number. */
  bare?: boolean;
  /** The whole line that it is in. */
  line?: string[];
}

export function Move({ cursor, from, uci, mark = "", bare, line }: MoveProps) {
  const path = [...from, uci];
  return (
    <button
      class={`move ${mark.startsWith("?") ? "bad" : ""}`}
      aria-current={path.join() === cursor.path.join() ? "step" : undefined}
      onClick={() => cursor.go(path, line ?? path)}
    >
      {!bare && <span>{cursor.numberAfter(from)}</span>}
      {cursor.name(from, uci) + mark}
    </button>
  );
}

/** Some moves in a row, perhaps of a longer `line`. `marks` are by their places among them. */
export function Line(
  props: At & { moves: string[]; line?: string[]; marks?: Map<number, string> },
) {
  const { cursor, from, moves, marks, line = [...from, ...moves] } = props;
  return moves.map((uci, at) => {
    const before = line.slice(0, from.length + at);
    const bare = at > 0 && cursor.numberAfter(before).endsWith("...");
    return (
      <Move cursor={cursor} from={before} uci={uci} bare={bare} line={line} mark={marks?.get(at)} />
    );
  });
}

/** A sentence that shows its first move on the board. Forward then plays the rest. */
export function Point(
  props: At & { moves: string[]; class?: string; children: ComponentChildren },
) {
  const { cursor, from, moves } = props;
  const line = [...from, ...moves];
  return (
    <li class={props.class}>
      {line.length === 0 ? (
        props.children
      ) : (
        <button class="plain" onClick={() => cursor.go(line.slice(0, from.length + 1), line)}>
          {props.children}
        </button>
      )}
    </li>
  );
}
