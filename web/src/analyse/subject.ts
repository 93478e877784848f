import type { Query } from "../api";
import { type Params, address, amend, go, urlOf } from "../route";

/** What is analysed. With the step and the side, it is the page's whole address. */
export function subjectOf(params: Params): Params {
  const { text, task, entry, number, collection } = params;
  return {
    text,
    task,
    entry,
    number,
    collection,
    as: params.as,
    "first-move": params["first-move"],
  };
}

export function requestOf({ text, task, as, ...rest }: Params): [Query | undefined, string] {
  const query = { ...rest, stipulation: task?.trim(), "take-as": as, name: "the text" };
  return [text || rest.number ? query : undefined, text ?? ""];
}

/** Another subject is a new entry in the history. The same one is not. */
export function analyse(subject: Params): void {
  const now = subjectOf(Object.fromEntries(new URLSearchParams(address.value.hash.slice(1))));
  const url = urlOf("/", subjectOf(subject));
  (url === urlOf("/", now) ? amend : go)(url);
}

/** What is left of a task after so many plies. A problem has none while the defender is to move. */
export function taskAfter(task: string | undefined, plies: number): string | undefined {
  const [, kind, moves] = /^([a-z-]*[#=])(.+)/.exec(task ?? "") ?? [];
  if (!kind?.startsWith("h") && plies % 2 === 1) return undefined;
  const left = Number(moves) - plies / 2;
  return kind ? (left > 0 ? kind + left : undefined) : task;
}
