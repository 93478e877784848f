import type { Report } from "./report";

export type Query = Record<string, string | number | boolean | undefined>;

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(
    ([, value]) => ![undefined, "", false].includes(value as never),
  );
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export const messageOf = (error: unknown): string =>
  error instanceof TypeError
    ? "The server does not answer: is keymove serve still running?"
    : (error as Error).message;

async function post(command: string, query: Query, body: BodyInit, signal?: AbortSignal) {
  const reply = await fetch(`/api/v1/${command}?${queryString(query)}`, {
    method: "POST",
    body,
    signal,
  });
  if (!reply.ok) throw new Error(((await reply.json()) as { error: string }).error);
  return reply;
}

/** What has arrived since the last such. */
export interface Arrivals {
  reports: Report[];
  notes: string[];
  /** How many records of the input are done. */
  done?: number;
}

export async function* stream(
  command: string,
  query: Query,
  body: BodyInit,
  signal?: AbortSignal,
): AsyncGenerator<Arrivals> {
  const reply = await post(command, { ...query, progress: true }, body, signal);
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; reader && !(chunk = await reader.read()).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    const arrivals: Arrivals = { reports: [], notes: [] };
    for (const line of lines) {
      const item = JSON.parse(line) as
        Report | { note: string } | { progress: { records: number } };
      if ("note" in item) arrivals.notes.push(item.note);
      else if ("progress" in item) arrivals.done = item.progress.records;
      else arrivals.reports.push(item);
    }
    yield arrivals;
  }
}

/** The first report, and the notes if there is none. */
export async function first(command: string, query: Query, body: string, signal?: AbortSignal) {
  const notes: string[] = [];
  let report: Report | undefined;
  for await (const arrivals of stream(command, query, body, signal)) {
    notes.push(...arrivals.notes);
    report ??= arrivals.reports[0];
  }
  return { report, notes };
}

export const asLines = (reports: Report[]): Blob =>
  new Blob(reports.map((it) => `${JSON.stringify(it)}\n`));

/** Saves the reply as a file, and gives the server's warnings. */
export async function download(command: string, query: Query, reports: Report[], name: string) {
  const reply = await post(command, query, asLines(reports));
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(await reply.blob()),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return reply.headers.get("keymove-warnings") ?? "";
}
