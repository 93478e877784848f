import { type Locator, type Page, test as base, expect } from "@playwright/test";

export const MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
export const BACK_RANK = "6k1/5ppp/8/8/8/8/8/R2RK3 w - -";
export const SCRIPT = "<script>alert(1)</script>";

/** Every test fails on a script's error, a dialog, or a request to another site. */
export const test = base.extend({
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

export const region = (page: Page, name: string): Locator =>
  page.getByRole("region", { name, exact: true });

export const button = (page: Page, name: string): Locator =>
  page.getByRole("button", { name, exact: true });

export async function open(page: Page, name: string, text: string): Promise<void> {
  await page
    .getByLabel("A file of puzzles or games")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

export async function type(field: Locator, text: string): Promise<void> {
  await field.fill(text);
  await field.press("Enter");
}

/** Clicks squares of a board that is seen from White's side. */
export async function click(page: Page, ...squares: string[]): Promise<void> {
  const board = page.locator("cg-board").first();
  const side = ((await board.boundingBox())?.width ?? 0) / 8;
  for (const square of squares) {
    const [x, y] = [square.charCodeAt(0) - 96.5, 8.5 - Number(square[1])];
    await board.click({ position: { x: x * side, y: y * side } });
  }
}
