/** The parts of Keymove's record that the pages show. Moves are UCI. */
export interface Report {
  id: string;
  source?: { file: string; line: number };
  error?: string;
  fen?: string;
  setup?: { fen: string; move: string };
  moves?: string[];
  stipulation?: string;
  origin?: { player?: string; played?: string; found: boolean };
  rating?: Rating;
  themes?: string[];
  solution?: Solution;
  beauty?: Beauty;
  tree?: { class?: string; engine: string; depth: number; truncated: boolean; moves: TreeNode[] };
  explanation?: Remark[];
  verification?: { unique: boolean; wins: boolean; engine: string; alternatives: Alternative[] };
  legality?: { verdict: "legal" | "illegal" | "unknown"; sensible: boolean; reasons: string[] };
  meta?: Record<string, string>;
  warnings: string[];
}

/** A report that has a position. */
export type Puzzle = Report & { fen: string; moves: string[] };

export interface Rating {
  value: number;
  sd?: number;
  scale: string;
  extrapolated: boolean;
  moves: { move: string; rating: number }[];
  hardest: number;
}

export interface Solution {
  stipulation?: string;
  status: "sound" | "cooked" | "short" | "no-solution" | "unknown";
  shortest?: string;
  keys: string[];
  tries?: (Attack & { refutation: string })[];
  lines: string[][];
  play?: Attack[];
  set_play?: Variation[];
  notes?: string[];
}

export interface Attack {
  move: string;
  threats?: Attack[];
  zugzwang?: boolean;
  variations?: Variation[];
}

export interface Variation {
  defences: string[];
  continuations: Attack[];
  dual: boolean;
}

export interface Beauty {
  score: number;
  principles: Record<string, number>;
  themes: Record<string, number>;
  partial: boolean;
  unvalidated: boolean;
  percentiles?: Record<string, number>;
  patterns?: Remark[];
  commentary: Remark[];
}

export interface TreeNode {
  move: string;
  score: string;
  replies?: TreeNode[];
}

export interface Alternative {
  ply: number;
  move: string;
}

export interface Remark {
  kind: string;
  text: string;
  ply?: number;
  move?: string;
  refutation?: string;
}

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

/** Composed problems are seen from White's side. */
export const viewerOf = (puzzle: Puzzle): "white" | "black" =>
  puzzle.stipulation && !puzzle.setup ? "white" : solverOf(puzzle);

export function taskOf(puzzle: Puzzle): string {
  const side = solverOf(puzzle) === "white" ? "White" : "Black";
  const task = puzzle.stipulation;
  if (!task) return `${side} to move`;
  return task.startsWith("#") ? `${side} mates in ${task.slice(1)}` : `${task}, ${side} first`;
}
