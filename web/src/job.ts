import { useEffect, useReducer } from "preact/hooks";
import { type Query, messageOf, stream } from "./api";
import { type Puzzle, errorOf, isPuzzle, sentence } from "./report";

/** However fast results come, the page is drawn again only this often. */
const REDRAW_MS = 120;

/** Puzzles that arrive from the server. It outlives the page that started it. */
export class Job {
  puzzles: Puzzle[] = [];
  notes: string[] = [];
  errors: string[] = [];
  /** The input's records that are done, and about how many it has. */
  done = 0;
  total?: number;
  /** Goes up with each change. */
  version = 0;
  private running?: AbortController;
  private listeners = new Set<() => void>();
  private timer?: number;

  get isRunning(): boolean {
    return !!this.running;
  }

  /** Redraws the calling component whenever this changes. */
  use(): this {
    const [, redraw] = useReducer((count: number) => count + 1, 0);
    useEffect(() => {
      const listener = () => redraw(0);
      this.listeners.add(listener);
      listener();
      return () => this.listeners.delete(listener);
    }, []);
    return this;
  }

  async start(command: string, query: Query, body: BodyInit, total?: number): Promise<void> {
    this.running?.abort();
    const running = new AbortController();
    Object.assign(this, { puzzles: [], notes: [], errors: [], done: 0, total, running });
    this.tell();
    try {
      for await (const { reports, notes, done } of stream(command, query, body, running.signal)) {
        if (running.signal.aborted) break;
        for (const report of reports) {
          if (isPuzzle(report)) this.puzzles.push(report);
          else this.errors.push(errorOf(report));
        }
        this.notes.push(...notes.map(sentence));
        this.done = done ?? this.done;
        this.timer ??= window.setTimeout(() => this.tell(), REDRAW_MS);
      }
    } catch (error) {
      if (!running.signal.aborted) this.errors.push(sentence(messageOf(error)));
    }
    if (this.running === running) this.running = undefined;
    this.tell();
  }

  cancel(): void {
    this.notes.push("Cancelled. What had arrived is kept.");
    this.running?.abort();
  }

  add(puzzles: Puzzle[]): void {
    const known = new Set(this.puzzles.map(({ fen }) => fen));
    this.puzzles.push(...puzzles.filter(({ fen }) => !known.has(fen)));
    this.tell();
  }

  private tell(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.version++;
    this.listeners.forEach((listener) => listener());
  }
}

export const collection = new Job();
