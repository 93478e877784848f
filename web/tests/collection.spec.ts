import { readFileSync } from "node:fs";
import { type Page, expect } from "@playwright/test";
import { BACK_RANK, SCRIPT, button, open, region, test } from "./support";

const rows = (page: Page) => page.getByRole("rowgroup").getByRole("row");

async function download(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path(), "utf8");
}

test.beforeEach(({ page }) => page.goto("/collection"));

test("puzzles are sorted, filtered, exported, and opened by keyboard", async ({ page }) => {
  await button(page, "Load the examples").click();
  await expect(rows(page)).toHaveCount(10);
  await button(page, "Rating").click();
  const ratings = (await rows(page).locator(":nth-child(2)").allTextContents()).map(Number);
  expect(ratings).toEqual(ratings.toSorted((a, b) => b - a));
  await page.getByLabel("Rating from").fill(String(ratings[2]));
  await expect(rows(page)).toHaveCount(3);
  expect((await download(page, "Export")).trim().split("\n")).toHaveLength(4);
  expect(await download(page, "Make the worksheet")).toMatch(/^%PDF/);

  await page.getByRole("grid").press("End");
  await page.keyboard.press("Enter");
  await expect(region(page, "Rating")).toContainText(String(ratings[2]));
});

test("games are mined, and a player's name stays text", async ({ page }) => {
  await page.getByLabel("Mates only").check();
  await open(page, "club.pgn", `[White "${SCRIPT}"]\n[Black "Таль"]\n\n1. f3 e5 2. g4 Nc6 *`);
  await expect(rows(page)).toHaveText([/<script>alert.*Таль.*Qh4#/]);
  await page.getByLabel("File", { exact: true }).selectOption("html");
  const sheet = await download(page, "Make the worksheet");
  expect(sheet).toContain("&lt;script&gt;");
  expect(sheet).not.toContain("<script");
});

test("a bad record is named, and the others arrive", async ({ page }) => {
  await open(page, "two.epd", `${BACK_RANK} pv Rd8#;\n${BACK_RANK} pv Qh5;`);
  await expect(page.getByRole("alert")).toContainText(/2.*Qh5/);
  await expect(rows(page)).toHaveCount(1);
});

test("cancelling keeps what has arrived, and ends the server's job", async ({ page, request }) => {
  await open(page, "many.epd", `${BACK_RANK} pv Rd8#;\n`.repeat(300_000));
  await expect(rows(page).first()).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("status")).toContainText("Cancelled");
  await expect(rows(page).first()).toBeVisible();
  const info = async () => (await request.get("/api/v1/info")).text();
  await expect.poll(info).toContain('"jobs":0');
});

test("of 10,000 rows only those in view are drawn", async ({ page }) => {
  await open(page, "many.epd", `${BACK_RANK} pv Rd8#;\n`.repeat(10_000));
  await expect(page.getByRole("status")).toContainText("10,000 puzzles.");
  await page.getByRole("grid").press("End");
  await expect(page.locator('[aria-rowindex="10001"]')).toBeInViewport();
  expect(await rows(page).count()).toBeLessThan(50);
});
