import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import type { Chess } from "chessops/chess";
import { chessgroundDests } from "chessops/compat";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Side } from "../types";
import { PASS, dragged, fenOf } from "./chess";
import { Diagram, described } from "./Diagram";

const ends = (uci: string) => [uci.slice(0, 2), uci.slice(2, 4)] as [Key, Key];

export function arrow(uci: string | undefined, brush: string): DrawShape[] {
  if (!uci || uci === PASS) return [];
  const [orig, dest] = ends(uci);
  return [{ orig, dest, brush }];
}

/** Chessground, kept in step with `config`, and a diagram in its place on paper. */
export function Ground(props: {
  config: Config & { fen: string };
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
  const { fen, orientation = "white" } = props.config;
  return (
    <div class="board" data-fen={fen} onPointerDownCapture={measure}>
      <div ref={element} role="img" aria-label={described(fen)} />
      <Diagram fen={fen} side={orientation} />
      {props.children}
    </div>
  );
}

const PROMOTIONS = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

function Promotion({ onChoose }: { onChoose: (letter?: string) => void }) {
  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    group.current?.querySelector("button")?.focus({ preventScroll: true });
    const onKey = ({ key }: KeyboardEvent) => key === "Escape" && onChoose();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <div ref={group} class="promotion" role="group" aria-label="Promote to">
      {Object.entries(PROMOTIONS).map(([letter, name]) => (
        <button onClick={() => onChoose(letter)}>{name}</button>
      ))}
      <button onClick={() => onChoose()}>Cancel</button>
    </div>
  );
}

export interface BoardProps {
  position: Chess;
  side: Side;
  lastMove?: string;
  shapes: DrawShape[];
  /** Without it, no move can be made. */
  onMove?: (uci: string) => void;
}

export function Board({ position, side, lastMove, shapes, onMove }: BoardProps) {
  const fen = fenOf(position);
  // An open choice is no move yet, and is void once the position changes.
  const [choice, setChoice] = useState<{ fen: string; squares: string }>();
  useLayoutEffect(() => setChoice(undefined), [fen]);
  const promoting = onMove && choice?.fen === fen ? choice.squares : undefined;
  const play = (from: Key, to: Key) => {
    const uci = dragged(position, from + to);
    if (uci) onMove?.(uci);
    else setChoice({ fen, squares: from + to });
  };
  const promote = (letter?: string) => {
    setChoice(undefined);
    if (letter) onMove?.(promoting + letter);
  };
  const config = {
    fen,
    orientation: side,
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
    drawable: { autoShapes: [...shapes, ...arrow(promoting, "blue")] },
    animation: { enabled: !matchMedia("(prefers-reduced-motion)").matches },
  };
  return <Ground config={config}>{promoting && <Promotion onChoose={promote} />}</Ground>;
}
