import {
  FORK,
  MORPHY,
  analyse,
  board,
  button,
  click,
  expect,
  field,
  region,
  test,
} from "./support";

test.beforeEach(async ({ page }) => {
  await page.goto("/");
  await analyse(page, MORPHY, "#2");
  await expect(region(page, "Answer")).toContainText("Sound");
});

test("findings go when the board, the editor or the text leaves their position", async ({
  page,
}) => {
  await click(page, "a1", "h1");
  await expect(region(page, "Your own moves")).toContainText("1.Rh1?");
  await expect(page.getByText("Sound", { exact: true })).toHaveCount(0);
  await button(page, "Back to the findings").click();

  await button(page, "Set up the board").click();
  await expect(region(page, "Answer")).toHaveCount(0);
  await field(page, "Squares").fill("a8");
  await button(page, "Take off").click();
  await button(page, "Analyse this board").click();
  await expect(page.getByRole("alert")).toContainText("Invalid position");
  await expect(region(page, "Solution")).toHaveCount(0);

  await page.goBack();
  await expect(region(page, "Answer")).toContainText("Sound");
  await field(page, "FEN or PGN").fill(FORK);
  await expect(region(page, "Answer")).toHaveCount(0);
  await expect(region(page, "Board").getByRole("img")).toHaveAccessibleName(/knight g5/);
});

test("a game's text stays whole, with the board's position beside it", async ({ page }) => {
  await analyse(page, "1. e4 e5 2. Nf3");
  await button(region(page, "Game"), "e5").click();
  await expect(field(page, "FEN or PGN")).toHaveValue("1. e4 e5 2. Nf3");
  await expect(field(page, "The board’s FEN")).toHaveValue(
    (await board(page).getAttribute("data-fen")) ?? "",
  );
});

test("after a reload, the old task is not put to the next tactic", async ({ page }) => {
  await page.reload();
  await analyse(page, FORK);
  await expect(region(page, "Answer")).toContainText("White to play and win");
});
