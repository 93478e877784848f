import type { Chess } from "chessops/chess";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../api";
import { useAction } from "../asking";
import { submitting } from "../ui/form";
import { Alert } from "../ui/parts";
import { fenOf } from "./chess";

/** The board's twin for the keyboard. While there is no `onMove`, a move that is entered waits. */
export function MoveField({
  position,
  onMove,
}: {
  position: Chess;
  onMove?: (uci: string) => void;
}) {
  const [typed, setTyped] = useState("");
  const [entered, setEntered] = useState<{ text: string; isRead: boolean }>();
  const reading = useAction();
  const isDue = !!onMove && entered?.isRead === false && !reading.isBusy;
  useEffect(() => {
    if (!isDue) return;
    const { text } = entered;
    setEntered({ text, isRead: true });
    reading.run(async () => {
      const [read] = await ask("board/move", { fen: fenOf(position), typed: text });
      setTyped((now) => (now.startsWith(text) ? now.slice(text.length) : now));
      if (read) onMove(read.move);
    });
  }, [isDue]);
  return (
    <>
      <form
        class="move-field"
        onSubmit={submitting(() => typed.trim() && setEntered({ text: typed, isRead: false }))}
      >
        <input
          aria-label="Type a move"
          placeholder="Type a move"
          autocomplete="off"
          autocapitalize="off"
          enterkeyhint="go"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </form>
      <Alert>{entered?.text === typed ? reading.error : undefined}</Alert>
    </>
  );
}
