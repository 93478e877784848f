import { type Page, expect } from "@playwright/test";
import { BACK_RANK, MORPHY, SCRIPT, button, click, open, region, test, type } from "./support";

async function practise(page: Page, puzzles: string): Promise<void> {
  await page.goto("/collection");
  await open(page, "puzzles", puzzles);
  await expect(page.getByRole("status")).toContainText(/puzzles?\./);
  await page.getByRole("link", { name: "Solve" }).click();
}

test("a wrong move is refused, and any mate is accepted", async ({ page }) => {
  await practise(page, `[White "${SCRIPT}"]\n[FEN "${BACK_RANK}"]\n\n1. Rd8# *`);
  await expect(region(page, "The puzzle")).toContainText(SCRIPT);
  await click(page, "a1", "a2");
  await expect(page.getByRole("status")).toContainText("not it");
  await click(page, "a1", "a8");
  await expect(page.getByRole("status")).toHaveText("Solved!");
});

test("a puzzle is solved by keyboard, with hints", async ({ page }) => {
  await practise(page, `${MORPHY} pv Ra6 bxa6 b7#;`);
  await button(page, "Hint").press("Enter");
  await expect(page.getByRole("status")).toContainText("a1");
  await type(page.getByLabel("Type a move"), "Ra6");
  await expect(region(page, "The puzzle")).toContainText("bxa6");
  await type(page.getByLabel("Type a move"), "b7");
  await expect(button(page, "Next puzzle")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "That was the last" })).toBeVisible();
});

test("after failures the puzzles get easier", async ({ page }) => {
  await page.goto("/collection");
  await button(page, "Load the examples").click();
  await expect(page.getByRole("status")).toContainText("10 puzzles.");
  await page.getByRole("link", { name: "Solve" }).click();
  const ratings = [];
  for (let round = 0; round < 3; round++) {
    await button(page, "Show the solution").click();
    ratings.push(Number((await page.getByText("It is rated").innerText()).replace(/\D/g, "")));
    await button(page, "Next puzzle").click();
  }
  expect(ratings[2]).toBeLessThan(ratings[0] ?? 0);
});

test("a wrong move in a study is refuted", async ({ page }) => {
  await practise(page, '8/2P5/8/8/3r4/8/2K5/k7 w - - Stipulation "+"; pv c8=R Ra4 Kb3;');
  await expect(region(page, "The puzzle")).toContainText("White to play and win");
  await type(page.getByLabel("Type a move"), "c8=Q");
  await expect(page.getByRole("status")).toContainText("stalemate");
});
