import type { components } from "./schema";

type Schemas = components["schemas"];

/** Keymove's record. Moves are UCI. */
export type Report = Schemas["Record"];
export type Rating = Schemas["Rating"];
export type Solution = Schemas["Solution"];
export type Attack = Schemas["Attack"];
export type Variation = Schemas["Variation"];
export type Beauty = Schemas["Beauty"];
export type TreeNode = Schemas["TreeNode"];
export type Remark = Schemas["Remark"];

/** A report that has a position. */
export type Puzzle = Report & { fen: string; moves: string[] };

export const isPuzzle = (report: Report): report is Puzzle => !report.error && !!report.fen;

export const errorOf = ({ source, error }: Report): string =>
  source && source.file !== "argument" ? `Line ${source.line}: ${error}` : sentence(error ?? "");

/** The players, or the composer, if the input names them. */
export function credit({ meta = {} }: Report): string {
  const known = (name: string) => (/^[?-]*$/.test(meta[name] ?? "") ? undefined : meta[name]);
  const players = known("White") && known("Black") && `${meta.White} – ${meta.Black}`;
  return (
    known("Author") ?? players ?? ["c0", "White", "Source", "Event"].map(known).find(Boolean) ?? ""
  );
}

/** "backRankMate" and "piece_power" as words. */
export const inWords = (name: string): string =>
  name
    .replace(/([a-z])([A-Z\d])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();

export const sentence = (text: string): string =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()) +
  (/[.?]$/.test(text) ? "" : ".");

export const solverOf = ({ fen }: Puzzle): "white" | "black" =>
  fen.split(" ")[1] === "b" ? "black" : "white";

/** What a study asks for. Other puzzles have no such goal. */
export const studyGoal = ({ stipulation }: Report): "win" | "draw" | undefined =>
  stipulation === "+" ? "win" : stipulation === "=" ? "draw" : undefined;

/** A status, marked where it is only an engine's opinion. */
export const statusOf = ({ status, basis }: Solution): string =>
  status.replace("-", " ") + (basis === "engine" && status !== "unknown" ? " (opinion)" : "");

/** Composed problems are seen from White's side. */
export const viewerOf = (puzzle: Puzzle): "white" | "black" =>
  puzzle.stipulation && !puzzle.setup && !studyGoal(puzzle) ? "white" : solverOf(puzzle);

export function taskOf(puzzle: Puzzle): string {
  const side = solverOf(puzzle) === "white" ? "White" : "Black";
  const task = puzzle.stipulation;
  if (!task) return `${side} to move`;
  if (studyGoal(puzzle)) return `${side} to play and ${studyGoal(puzzle)}`;
  return task.startsWith("#") ? `${side} mates in ${task.slice(1)}` : `${task}, ${side} first`;
}
