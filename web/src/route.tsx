import type { ComponentChildren } from "preact";
import { type Query, queryString } from "./api";
import { Signal } from "./signal";
import { recall, store } from "./stored";

export const address = new Signal(new URL(location.href));

function arrive(url: URL): void {
  store(`address.${url.pathname}`, url.pathname + url.search + url.hash);
  address.set(url);
}

addEventListener("popstate", () => arrive(new URL(location.href)));

/** Goes to another subject. The present one again is no new entry in the history. */
export function go(to: string): void {
  const url = new URL(to, location.href);
  if (url.href !== address.value.href) history.pushState(null, "", url);
  arrive(url);
}

/** Changes the address of the present subject. */
export function amend(to: string): void {
  const url = new URL(to, location.href);
  try {
    history.replaceState(null, "", url);
  } catch {
    // Some browsers refuse many changes in a few seconds, as when an arrow key is held.
  }
  arrive(url);
}

/** Where a page was left. */
export const lastAddress = (path: string): string => recall(`address.${path}`, path);

export function urlOf(path: string, query: Query): string {
  const text = queryString(query);
  // A whole game does not fit into a request, and the fragment is never sent.
  return text ? `${path}${path === "/" ? "#" : "?"}${text}` : path;
}

export type Params = Record<string, string | undefined>;

export function useParams(): Params {
  const { pathname, search, hash } = address.use();
  return Object.fromEntries(new URLSearchParams(pathname === "/" ? hash.slice(1) : search));
}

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
      aria-current={props.current ? "page" : undefined}
      onClick={follow}
    >
      {props.children}
    </a>
  );
}

/** Takes the first release's addresses to today's. */
export function followOldAddress(): void {
  const { pathname, searchParams, href } = new URL(location.href);
  const { fen, moves, stipulation, ...rest } = Object.fromEntries(searchParams) as Params;
  if (pathname === "/collection") amend("/library");
  else if (pathname === "/solve") amend("/train");
  else if (pathname === "/" && fen) {
    const text = moves ? `[FEN "${fen}"]\n\n${moves}` : fen;
    amend(urlOf("/", { text, task: stipulation, "first-move": rest["first-move"] }));
  } else amend(href);
}
