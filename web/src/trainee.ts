import type { Puzzle } from "./report";

const ratingOf = (puzzle: Puzzle) => puzzle.rating?.value ?? 1500;

/** How the player is doing, by Elo's formula, for as long as the page is open. */
export class Trainee {
  rating?: number;
  results = new Map<Puzzle, number>();

  /** The untried puzzle nearest the player's rating: an easier one at first, and after a failure. */
  next(puzzles: Puzzle[]): Puzzle | undefined {
    const untried = puzzles.filter((it) => it.moves.length > 0 && !this.results.has(it));
    const ratings = untried.map(ratingOf).sort((a, b) => a - b);
    const level = this.rating ?? ratings[Math.floor(ratings.length / 3)] ?? 0;
    const gap = (puzzle: Puzzle) => Math.abs(ratingOf(puzzle) - level);
    const [last, score] = [...this.results].at(-1) ?? [];
    const easier = untried.filter((it) => last && score === 0 && ratingOf(it) <= ratingOf(last));
    return (easier.length > 0 ? easier : untried).reduce<Puzzle | undefined>(
      (best, it) => (best && gap(best) <= gap(it) ? best : it),
      undefined,
    );
  }

  /** `score` is 1 for a clean solution and 0 for a mistake. Only a puzzle's first result counts. */
  record(puzzle: Puzzle, score: number): void {
    if (this.results.has(puzzle)) return;
    const before = this.rating ?? ratingOf(puzzle);
    const expected = 1 / (1 + 10 ** ((ratingOf(puzzle) - before) / 400));
    // Large steps at first find the player's level quickly.
    const step = Math.max(60, 400 / (1 + this.results.size / 3));
    this.rating = Math.round(before + step * (score - expected));
    this.results.set(puzzle, score);
  }
}
