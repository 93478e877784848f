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
