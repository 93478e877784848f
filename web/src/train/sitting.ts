import { useRef, useState } from "preact/hooks";
import { type Query, ask, messageOf, noteChange, pause } from "../api";
import { recall, store, useStored } from "../stored";
import type { Schemas } from "../types";

export const HELPS = ["idea", "piece", "move"] as const;

/** One go at one puzzle. It holds what the server has said, and judges nothing. */
export interface Sitting {
  exercise: Schemas["Exercise"];
  id: string;
  /** The moves that stand. */
  line: string[];
  /** A wrong move and its refutation, until the pupil goes on. */
  mistake: string[];
  /** Each wrong move so far, after the moves before it. */
  slips: { from: string[]; moves: string[]; text: string }[];
  verdict?: Schemas["Mark"];
  text?: string;
  /** Those for the next move. */
  hints: Schemas["Hint"][];
  credit?: Schemas["Credit"];
  end?: "solved" | "given up";
}

export const sittingAt = (exercise: Schemas["Exercise"]): Sitting => ({
  exercise,
  // randomUUID is only there over HTTPS and on loopback.
  id: crypto.getRandomValues(new Uint32Array(3)).join("-"),
  line: [],
  mistake: [],
  slips: [],
  hints: [],
});

/** How long a move is seen before the reply to it. */
const REPLY_AFTER_MS = 300;

/** `ready` settles once the server has tested the puzzle's own line. */
export function useSitting(
  key: string,
  initial: Sitting,
  whose: Query,
  ready: () => Promise<unknown>,
) {
  const sitting = useStored<Sitting | undefined>(key, undefined)[0] ?? initial;
  const [pending, setPending] = useState<{ move?: string }>();
  const [error, setError] = useState<string>();
  const isWaiting = useRef(false);
  const request = { ...whose, number: sitting.exercise.number, sitting: sitting.id };

  async function step(move: string | undefined, work: () => Promise<Partial<Sitting>>) {
    if (isWaiting.current) return;
    isWaiting.current = true;
    setPending({ move });
    setError(undefined);
    try {
      const changes = await work();
      // The pupil may have left for another puzzle meanwhile.
      if (recall<Sitting | undefined>(key, undefined)?.id === sitting.id) {
        store(key, { ...sitting, ...changes, credit: sitting.credit ?? changes.credit });
      }
      if (changes.credit) noteChange();
    } catch (error) {
      setError(
        `${messageOf(error)} ${move ? "Your move has not been marked: play it again." : ""}`,
      );
    }
    isWaiting.current = false;
    setPending(undefined);
  }

  const play = (move: string) =>
    step(move, async () => {
      const seen = pause(REPLY_AFTER_MS);
      await ready();
      const [turn] = await ask("train/move", {
        ...request,
        attempt: [...sitting.line, move].join(" "),
      });
      if (!turn) return {};
      const { line, mistake, verdict, text, credit, is_over: isOver } = turn;
      if (line.length + mistake.length > sitting.line.length + 1) await seen;
      const hints = line.length > sitting.line.length ? [] : sitting.hints;
      const slips = sitting.slips.filter((it) => it.text !== text);
      if (mistake.length > 0) slips.push({ from: line, moves: mistake, text });
      return {
        line,
        mistake,
        slips,
        verdict,
        text,
        credit,
        hints,
        end: isOver ? "solved" : undefined,
      };
    });

  const askFor = (help: (typeof HELPS)[number] | "solution") =>
    step(undefined, async () => {
      const [hint] = await ask("train/hint", { ...request, attempt: sitting.line.join(" "), help });
      const cleared = { mistake: [], verdict: undefined, text: undefined, credit: hint?.credit };
      if (help === "solution") return { ...cleared, hints: [], end: "given up" };
      return { ...cleared, hints: hint ? [...sitting.hints, hint] : sitting.hints };
    });

  const retry = () => store(key, { ...sitting, mistake: [], verdict: undefined, text: undefined });
  return { sitting, pending, error, play, askFor, retry };
}
