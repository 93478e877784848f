import { FORK, MORPHY, analyse, button, expect, expectBoard, region, test } from "./support";

test("the same analysis is one entry, whatever is pressed", async ({ page }) => {
  await page.goto("/");
  await analyse(page, MORPHY, "#2");
  await button(region(page, "Solution"), "1.Ra6!").click();
  for (const name of ["Analyse", "Forward", "Analyse", "Flip the board", "Analyse"])
    await button(page, name).click();
  await page.goBack();
  await expect(region(page, "What wins, and why?")).toBeVisible();
});

test("a shared address has the step, the players and the warnings", async ({ page, browser }) => {
  await page.goto("/");
  await analyse(
    page,
    `[White "Eve Low"]\n[Black "Dan Roe"]\n[FEN "${FORK.replace("w -", "w K")}"]\n\n23. Nf7+ Kg8 24. Nxd8 *`,
  );
  await button(region(page, "Solution"), "Kg8").click();
  const other = await browser.newPage();
  await other.goto(page.url());
  await expect(region(other, "Answer")).toContainText(
    /Eve Low – Dan Roe.*castling right on h1 is dropped/,
  );
  await expectBoard(other, "3r2k1/pp3Npp");
  await other.close();
});

test("the first release's addresses still lead somewhere", async ({ page }) => {
  const query = new URLSearchParams({
    fen: FORK.replace("3r3k", "7k").replace("2b5", "2br4").replace(" w", " b"),
    moves: "d6d8 g5f7 h8g8 f7d8",
    "first-move": "setup",
  });
  await page.goto(`/?${query}`);
  await expect(region(page, "Answer")).toContainText("Nf7+ forks");
  for (const [path, title] of [
    ["/collection", /^Library/],
    ["/solve", /^Train/],
  ] as const) {
    await page.goto(path);
    await expect(page).toHaveTitle(title);
  }
});
