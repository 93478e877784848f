import { expect } from "@playwright/test";
import { MORPHY, SCRIPT, button, click, region, test, type } from "./support";

test("a pasted problem is analysed, walked by keyboard, and kept in the URL", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Stipulation").fill("#2");
  await type(page.getByLabel("FEN or PGN"), MORPHY);
  await expect(region(page, "Verdict")).toContainText("sound");
  await expect(region(page, "Verdict")).toContainText("no obstacle found");
  await expect(region(page, "Rating")).toContainText(/\d+ to \d+/);
  await expect(region(page, "Beauty")).toContainText("sacrifice");

  await page.reload();
  await expect(region(page, "Solution")).toContainText("Ra6!");
  const board = page.getByRole("img", { name: "The board" });
  await page.keyboard.press("ArrowRight");
  await expect(board).toHaveAccessibleName(/kbK5\/pp6\/RP6/);
  await page.keyboard.press("End");
  await expect(page.locator("square.check")).toBeVisible();
  await button(page, "1…bxa6").click();
  await expect(board).toHaveAccessibleName(/kbK5\/p7\/pP6/);
  await button(page, "Grow the tree").click();
  await expect(region(page, "Meaningful tree")).toContainText("Ra6");
});

test("each example has a solution, drawn as an arrow", async ({ page }) => {
  for (const name of ["The Evergreen Game", "Loyd’s Organ Pipes", "Morphy’s problem"]) {
    await page.goto("/");
    await page.getByRole("link", { name }).click();
    await expect(region(page, "Verdict")).toContainText(/(?<!not )unique|sound/);
    await expect(page.locator(".cg-shapes line").first()).toBeAttached();
  }
});

test("a board is set up by hand, and an impossible one is explained", async ({ page }) => {
  await page.goto("/");
  await button(page, "Set up the board").click();
  await button(page, "Clear").click();
  for (const [man, square] of Object.entries({ "black king": "h8", "white rook": "a1" })) {
    await button(page, man).click();
    await click(page, square);
  }
  await button(page, "Analyse").click();
  await expect(page.getByRole("main")).toContainText("White has no king");
  await button(page, "white king").click();
  await click(page, "g6");
  await button(page, "Analyse").click();
  await expect(region(page, "Solution")).toContainText("Ra8#");
});

test("a player's name stays text", async ({ page }) => {
  await page.goto("/");
  await type(page.getByLabel("FEN or PGN"), `[White "${SCRIPT}"]\n[FEN "${MORPHY}"]\n\n*`);
  await expect(region(page, "Verdict")).toContainText(SCRIPT);
});

test("a study's verdict says that it is an opinion, and its idea is told", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Réti’s study" }).click();
  const verdict = region(page, "Verdict");
  await expect(verdict).toContainText("White to play and draw", { timeout: 30_000 });
  await expect(verdict).toContainText(/sound \(opinion\).*not a proof/);
  await expect(region(page, "Solution")).toContainText("two aims");
});
