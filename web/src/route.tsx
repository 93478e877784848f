import type { ComponentChildren } from "preact";
import { type Query, queryString } from "./api";
import type { Puzzle } from "./report";

export function go(url: string): void {
  history.pushState(null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** All that states a puzzle, in the API's names, with the FEN beside them. */
export function statement({ fen, setup, moves, stipulation }: Puzzle): Query & { fen: string } {
  const line = setup ? [setup.move, ...moves] : moves;
  const firstMove = setup
    ? "setup"
    : line.length % 2 === 0 && line.length > 0
      ? "solution"
      : undefined;
  return { fen: setup?.fen ?? fen, moves: line.join(" "), stipulation, "first-move": firstMove };
}

export const urlOf = (puzzle: Puzzle): string => `/?${queryString(statement(puzzle))}`;

export function Link(props: {
  href: string;
  class?: string;
  current?: boolean;
  children: ComponentChildren;
}) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(props.href);
  };
  return (
    <a
      href={props.href}
      class={props.class}
      aria-current={props.current && "page"}
      onClick={follow}
    >
      {props.children}
    </a>
  );
}
