import type { paths } from "./schema";
import { Signal } from "./signal";
import { recall } from "./stored";
import type { Schemas } from "./types";

type Value = string | number | boolean | undefined;
export type Query = Record<string, Value | string[]>;

export type Route = keyof paths extends infer Path
  ? Path extends `/api/v1/${infer Name}`
    ? Name
    : never
  : never;

/** Each line of a route's reply. */
export type Line<R extends Route> = paths[`/api/v1/${R}`] extends {
  post: { responses: { 200: { content: { "application/x-ndjson": infer T } } } };
}
  ? T
  : never;

/** Empty values are left out. Those of a list are all given. */
export function queryString(query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => {
    if (Array.isArray(value)) return value.map((it) => [name, it]);
    return value === undefined || value === "" || value === false ? [] : [[name, String(value)]];
  });
  return new URLSearchParams(pairs).toString();
}

/** The server was not reached, or broke off. */
export class Unreachable extends Error {
  constructor() {
    super("Keymove does not answer. Is it still running?");
  }
}

export const messageOf = (error: unknown): string => (error as Error).message;

/** Whether the library has turned a request away. */
export const isLockedOut = new Signal(false);

/** Goes up whenever the library may have changed. */
export const revision = new Signal(0);

export const noteChange = (): void => revision.set(revision.value + 1);

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

const MOST_TRIES_WHILE_BUSY = 20;

async function post(route: Route, query: Query, body?: BodyInit, signal?: AbortSignal) {
  const token = recall("token", "");
  const headers: HeadersInit = token ? { Authorization: `Bearer ${token}` } : {};
  for (let tries = 1; ; tries++) {
    let reply: Response, content: Blob;
    try {
      const address = `/api/v1/${route}?${queryString(query)}`;
      reply = await fetch(address, { method: "POST", headers, body, signal });
      content = await reply.blob();
    } catch {
      throw new Unreachable();
    }
    if (reply.ok) return { content, headers: reply.headers };
    // A proxy in between answers in a way of its own.
    if (reply.headers.get("content-type") !== "application/json") throw new Unreachable();
    const { code, plain } = JSON.parse(await content.text()) as Schemas["Refusal"];
    if (code === "no-token") isLockedOut.set(true);
    if (code !== "busy" || tries === MOST_TRIES_WHILE_BUSY) throw new Error(plain);
    await pause(500);
  }
}

export async function ask<R extends Route>(
  route: R,
  query: Query = {},
  body?: BodyInit,
  signal?: AbortSignal,
): Promise<Line<R>[]> {
  const text = await (await post(route, query, body, signal)).content.text();
  return text.split("\n").flatMap((line) => (line ? [JSON.parse(line) as Line<R>] : []));
}

/** `ask`, for a request that changes the library. */
export async function change<R extends Route>(route: R, query: Query = {}): Promise<Line<R>[]> {
  try {
    return await ask(route, query);
  } finally {
    noteChange();
  }
}

/** A sheet or an export, with what it lacks. */
export async function fetchDocument(route: Route, query: Query, signal?: AbortSignal) {
  const { content, headers } = await post(route, query, undefined, signal);
  return { content, notes: new URLSearchParams(headers.get("keymove-notes") ?? "").getAll("note") };
}

export function save(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Gives the server some files for a job, and returns their numbers. */
export async function upload(files: File[]): Promise<string> {
  const numbers = [];
  for (const file of files) {
    try {
      numbers.push((await ask("job/upload", { name: file.name }, file))[0]?.id);
    } catch (error) {
      throw new Error(`${file.name}: ${messageOf(error)}`, { cause: error });
    }
  }
  return numbers.join();
}

/** Pasted text as a file. Each has a name of its own, or it would be taken for a correction of the last. */
export const pasted = (text: string): File =>
  new File([text], `pasted ${new Date().toLocaleString("sv")}`);
