import { readFileSync } from "node:fs";
import { type Locator, type Page, test as base, expect } from "@playwright/test";
import { Server } from "./server";

export { expect };

export const MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
export const FORK = "3r3k/pp4pp/2b5/6N1/8/8/PP3PPP/4R1K1 w - - 0 23";
export const HELPMATE = "8/1R6/3r4/2rk4/4R3/7p/6pq/K5bb b - -";
export const FORK_CSV = `PuzzleId,FEN,Solution,Rating\nfork,${FORK},Nf7+ Kg8 Nxd8,1200\n`;

export const example = (name: string): string => readFileSync(`../examples/${name}`, "utf8");

/** A problem as PGN. */
export const problem = (fen: string, task: string, moves = "", author = "Anon"): string =>
  `[Author "${author}"]\n[FEN "${fen} 0 1"]\n[Stipulation "${task}"]\n\n${moves} *\n\n`;

/** Three games in which Dan misses a mate in one, twice in the same position. */
export const GAMES = ["Nc6 3. e3", "d5 3. e4", "a6 3. h4"]
  .map(
    (rest, round) =>
      `[White "Eve Low"]\n[Black "Dan Roe"]\n[Date "2026.01.0${round + 1}"]\n\n1. ${["f3 e5 2. g4", "g4 e5 2. f3", "f4 e6 2. g4"][round]} ${rest} *\n\n`,
  )
  .join("");

/** Every test has its own server, and fails on a script's error, a dialog, or a request to another site. */
export const test = base.extend<{ server: Server }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.dispose();
  },
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(`${baseURL}/`)) faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

type Scope = Page | Locator;

const named = (role: "region" | "button" | "link") => (scope: Scope, name: string | RegExp) =>
  scope.getByRole(role, { name, exact: true });

export const [region, button, link] = [named("region"), named("button"), named("link")];

export const field = (scope: Scope, label: string): Locator =>
  scope.getByLabel(label, { exact: true });

export const visit = (page: Page, name: string): Promise<void> =>
  link(page.getByRole("navigation", { name: "Pages", exact: true }), name).click();

export const rows = (page: Page): Locator => region(page, "Puzzles").getByRole("listitem");
export const titles = (page: Page): Locator => rows(page).locator(".title");
export const verdict = (page: Page): Locator => page.getByRole("status", { name: "Verdict" });
export const board = (page: Page): Locator => page.locator(".board");

export const expectBoard = (page: Page, men: string): Promise<void> =>
  expect(board(page)).toHaveAttribute("data-fen", new RegExp(`^${men}`));

/** Opens a part that a phone shows folded. */
export async function unfold(page: Page, summary: string | RegExp): Promise<void> {
  const found = page.locator("summary", { hasText: summary });
  if (!(await found.evaluate((it) => (it.parentElement as HTMLDetailsElement).open)))
    await found.click();
}

export async function choose(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.locator("input[type=file]").setInputFiles(chosen);
}

export async function analyse(page: Page, text: string, task = ""): Promise<void> {
  await field(page, "FEN or PGN").fill(text);
  if (task) await field(page, "Task, for a problem").fill(task);
  await button(page, "Analyse").click();
}

/** Types moves, each once the last has been taken. */
export async function play(page: Page, ...moves: string[]): Promise<void> {
  for (const move of moves) {
    await field(page, "Type a move").fill(move);
    await field(page, "Type a move").press("Enter");
    await expect(field(page, "Type a move")).toHaveValue("");
    await expect(page.getByText(/^Marking/)).toHaveCount(0);
  }
}

/** Clicks squares of a board that is seen from White's side. */
export async function click(page: Page, ...squares: string[]): Promise<void> {
  const squaresOf = page.locator("cg-board");
  const side = ((await squaresOf.boundingBox())?.width ?? 0) / 8;
  for (const square of squares) {
    const [x, y] = [square.charCodeAt(0) - 96.5, 8.5 - Number(square[1])];
    await squaresOf.click({ position: { x: x * side, y: y * side } });
  }
}

/** The text of the file that `control` saves. */
export async function download(page: Page, control: Locator): Promise<string> {
  if (page.context().browser()?.browserType().name() !== "chromium") {
    // Firefox tells its driver of no download, so the file is caught on its way there.
    const caught = await page.evaluateHandle(() => {
      HTMLAnchorElement.prototype.click = () => {};
      const text = new Promise<string>((resolve) => {
        URL.createObjectURL = (file) => (resolve((file as Blob).text()), "");
      });
      return { text };
    });
    await control.click();
    return caught.evaluate(({ text }) => text);
  }
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Anna at a collection of `text`. */
export async function train(page: Page, server: Server, text: string): Promise<void> {
  server.add("own", text);
  server.run(["pupil", "add", "Anna"]);
  await page.goto("/train?pupil=Anna&collection=own");
  await expect(button(page, "Skip")).toBeVisible();
}

export const attempts = (server: Server) => server.records("pupil", "history", "Anna");
