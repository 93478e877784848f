import type { Query } from "../api";
import type { Params } from "../route";
import { range } from "../ui/form";

export const ROWS = 25;

const lengths = Array.from({ length: 250 }, (_, at) => at + 1);

const tasksOf = (...signs: string[]) => signs.flatMap((sign) => lengths.map((it) => sign + it));

const helpTasksOf = (sign: string) =>
  lengths.flatMap((moves) => [`${sign}${moves - 0.5}`, `${sign}${moves}`]);

/** The kinds of puzzle, each with all the tasks that it has. */
export const KINDS = new Map([
  ["Tactics", ["tactic"]],
  ["Directmates", tasksOf("#")],
  ["Helpmates", helpTasksOf("h#")],
  ["Selfmates", tasksOf("s#")],
  ["Reflexmates", tasksOf("r#", "semi-r#")],
  ["Stalemates", tasksOf("=")],
  ["Helpstalemates", helpTasksOf("h=")],
  ["Selfstalemates", tasksOf("s=")],
  ["Reflexstalemates", tasksOf("r=", "semi-r=")],
  ["Studies", ["win", "draw"]],
]);

/** The filters that `sheet` and `convert` have too. */
export function selectionOf(params: Params): Query {
  const { collection, text = "", author = "", theme, task, material, low, high, men } = params;
  // A search for punctuation alone would be refused.
  const words = (text: string) => (/[\p{L}\p{N}]/u.test(text) ? text : undefined);
  return {
    collection,
    text: words(text),
    author: words(author),
    theme,
    task: task?.trim() || KINDS.get(params.kind ?? "")?.join(),
    material: material?.trim(),
    sound: params.verdict === "sound",
    rating: range(low, high),
    men: range("", men),
    "min-beauty": params.beauty,
  };
}

export const viewOf = (params: Params): Query => ({
  ...selectionOf(params),
  duplicates: params.duplicates,
  faulty: params.verdict === "faulty",
  order: params.order,
});

export const isFiltered = (params: Params): boolean =>
  Object.values({ ...viewOf(params), collection: "", order: "" }).some(Boolean);

export const offsetOf = ({ page }: Params): number =>
  ROWS * Math.max(0, (Math.floor(Number(page)) || 1) - 1);
