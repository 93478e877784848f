import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Color, Key } from "@lichess-org/chessground/types";
import type { Chess } from "chessops/chess";
import { chessgroundDests } from "chessops/compat";
import { makeFen } from "chessops/fen";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { PASS, readMove } from "./chess";
import { type Puzzle, taskOf, viewerOf } from "./report";

const ends = (uci: string) => [uci.slice(0, 2), uci.slice(2, 4)] as [Key, Key];

export function arrow(uci: string, brush: string): DrawShape {
  const [orig, dest] = ends(uci);
  return { orig, dest, brush };
}

/** Chessground, kept in step with `config`. */
export function Ground(props: {
  config: Config;
  label: string;
  onReady?: (api: Api) => void;
  children?: ComponentChildren;
}) {
  const element = useRef<HTMLDivElement>(null);
  const api = useRef<Api>();
  useLayoutEffect(() => {
    if (!element.current) return;
    api.current = Chessground(element.current, props.config);
    props.onReady?.(api.current);
    return () => api.current?.destroy();
  }, []);
  useLayoutEffect(() => api.current?.set(props.config));
  // The page may have shifted since chessground measured the board.
  const measure = () => api.current?.state.dom.bounds.clear();
  return (
    <div class="board" onPointerDownCapture={measure}>
      <div ref={element} role="img" aria-label={props.label} />
      {props.children}
    </div>
  );
}

export function Diagram({ puzzle }: { puzzle: Puzzle }) {
  const lastMove = puzzle.setup && ends(puzzle.setup.move);
  const config = {
    fen: puzzle.fen,
    orientation: viewerOf(puzzle),
    lastMove,
    viewOnly: true,
    coordinates: false,
  };
  return (
    <Ground
      config={{ ...config, animation: { enabled: false } }}
      label={`${taskOf(puzzle)}: ${puzzle.fen}`}
    />
  );
}

interface BoardProps {
  position: Chess;
  orientation: Color;
  lastMove?: string;
  shapes: DrawShape[];
  /** Without it, no move can be made. */
  onMove?: (uci: string) => void;
}

export function Board({ position, orientation, lastMove, shapes, onMove }: BoardProps) {
  const [promoting, setPromoting] = useState<string>();
  const fen = makeFen(position.toSetup());
  const play = (from: Key, to: Key) => {
    const uci = readMove(position, from + to);
    if (uci) onMove?.(uci);
    else setPromoting(from + to);
  };
  const promote = (letter?: string) => {
    setPromoting(undefined);
    if (letter) onMove?.(promoting + letter);
  };
  const config: Config = {
    fen,
    orientation,
    turnColor: position.turn,
    check: position.isCheck(),
    lastMove: lastMove && lastMove !== PASS ? ends(lastMove) : undefined,
    movable: {
      free: false,
      color: onMove && position.turn,
      dests: chessgroundDests(position),
      events: { after: play },
    },
    premovable: { enabled: false },
    drawable: { autoShapes: shapes },
    animation: { enabled: !matchMedia("(prefers-reduced-motion)").matches },
  };
  return (
    <Ground config={config} label={`The board: ${fen}`}>
      {promoting && (
        <div class="promotion" role="group" aria-label="Promote to">
          {Object.entries({ q: "Queen", r: "Rook", b: "Bishop", n: "Knight" }).map(
            ([letter, name]) => (
              <button onClick={() => promote(letter)}>{name}</button>
            ),
          )}
          <button onClick={() => promote()}>Cancel</button>
        </div>
      )}
    </Ground>
  );
}

/** The board's twin for the keyboard. */
export function MoveField({ position, onMove }: Pick<BoardProps, "position" | "onMove">) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const field = (event.target as HTMLFormElement).elements[0] as HTMLInputElement;
    const uci = readMove(position, field.value);
    field.setCustomValidity(uci ? "" : "That is no legal move here.");
    if (!field.reportValidity() || !uci || !onMove) return;
    field.value = "";
    onMove(uci);
  };
  return (
    <form class="move-field" onSubmit={submit}>
      <input
        aria-label="Type a move"
        placeholder="Type a move"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => event.currentTarget.setCustomValidity("")}
      />
    </form>
  );
}
