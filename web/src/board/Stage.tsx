import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Board, type BoardProps } from "./Board";
import { type Cursor, steps } from "./cursor";

interface Props extends Omit<BoardProps, "position"> {
  cursor: Cursor;
  onFlip: () => void;
  children?: ComponentChildren;
}

/** A board, with the buttons and the keys that walk its moves. */
export function Stage({ cursor, onFlip, children, ...board }: Props) {
  const { back, forward } = steps(cursor);
  const controls: [key: string, sign: string, name: string, act: () => void][] = [
    ["Home", "«", "Start", () => cursor.go([])],
    ["ArrowLeft", "‹", "Back", () => cursor.go(back)],
    ["ArrowRight", "›", "Forward", () => cursor.go(forward)],
    ["End", "»", "End", () => cursor.go([...cursor.path, ...cursor.ahead])],
    ["f", "⇅", "Flip the board", onFlip],
  ];
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as HTMLInputElement;
      const isFree = target.matches(".move-field input") && !target.value && event.key !== "f";
      const isTyping = target.matches("input, textarea, select, dialog *") && !isFree;
      const control = controls.find(([key]) => key === event.key);
      if (!control || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      control[3]();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <section class="stage" aria-label="Board">
      <Board
        {...board}
        position={cursor.position}
        lastMove={cursor.path.at(-1) ?? board.lastMove}
      />
      <div class="row controls">
        {controls.map(([, sign, name, act]) => (
          <button class="step" aria-label={name} title={name} onClick={act}>
            {sign}
          </button>
        ))}
        {children}
      </div>
    </section>
  );
}
