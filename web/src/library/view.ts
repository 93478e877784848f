import type { Query } from "../api";
import type { Params } from "../route";
import { range } from "../ui/form";

export const ROWS = 25;

/** The filters that `sheet` and `convert` have too. */
export function selectionOf(params: Params): Query {
  const {
    collection,
    text = "",
    author = "",
    theme,
    task,
    material,
    sound,
    low,
    high,
    men,
  } = params;
  // A search for punctuation alone would be refused.
  const words = (text: string) => (/[\p{L}\p{N}]/u.test(text) ? text : undefined);
  return {
    collection,
    text: words(text),
    author: words(author),
    theme,
    task: task?.trim(),
    material: material?.trim(),
    sound,
    rating: range(low, high),
    men: range("", men),
    "min-beauty": params.beauty,
  };
}

export const viewOf = (params: Params): Query => ({
  ...selectionOf(params),
  duplicates: params.duplicates,
  order: params.order,
});

export const isFiltered = (params: Params): boolean =>
  Object.values({ ...selectionOf(params), collection: params.duplicates }).some(Boolean);

export const offsetOf = ({ page }: Params): number =>
  ROWS * Math.max(0, (Math.floor(Number(page)) || 1) - 1);
