import examples from "../../../examples/puzzles.csv?raw";
import type { Query } from "../api";
import { collection } from "../job";

/** Enough of a file to tell what it holds, and about how many. */
const SAMPLE_BYTES = 1 << 20;

/** Starts on a file. `task` is a command, or empty to tell games from puzzles by the file. */
export async function load(file: File, task = "", mining: Query = {}): Promise<void> {
  const isPacked = /\.(zst|gz)$/i.test(file.name);
  const sample = isPacked ? "" : await file.slice(0, SAMPLE_BYTES).text();
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  const games = count(/\[Event /g) || count(/\[White /g);
  const areGames = (games > 0 || /\.pgn/i.test(file.name)) && count(/\[FEN /g) <= games / 2;
  const total =
    (games || count(/\/[1-8a-z]+\/[1-8a-z]+ [wb] /gi)) * Math.max(1, file.size / SAMPLE_BYTES);
  const command = task || (areGames ? "mine" : "rate");
  const query = { mine: mining, rate: { with: "beauty" } }[command];
  await collection.start(command, { ...query, name: file.name }, file, total);
}

export const loadExamples = (): Promise<void> => load(new File([examples], "examples.csv"));
