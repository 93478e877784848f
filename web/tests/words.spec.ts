import {
  FORK_CSV,
  HELPMATE,
  MORPHY,
  analyse,
  choose,
  expect,
  expectBoard,
  field,
  link,
  play,
  problem,
  region,
  rows,
  test,
} from "./support";

test("a helpmate is asked in words, and numbered from Black", async ({ page }) => {
  await page.goto("/");
  await analyse(page, HELPMATE, "h#2");
  await expect(region(page, "Answer")).toContainText(
    "Black plays first, and helps White to mate in 2",
  );
  await expect(region(page, "Solution")).toContainText("1.Rcc6Rbe72.Qe5+R7xe5#");
  await expect(region(page, "Content")).toContainText("2...R7xe5#");
  await expect(region(page, "Difficulty")).toContainText(/1\.[RK]\w+ neither checks/);
});

test("no sentence has an engine's score, and a bad move has a book's number", async ({ page }) => {
  await page.goto("/");
  await link(page, "A combination").click();
  await expect(region(page, "Difficulty")).toContainText("looks right, but is met by");
  await expect(page.getByRole("main")).not.toContainText(/\([#+-]-?\d/);
  await analyse(page, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf8#");
  await expect(page.getByRole("alert")).toHaveText("4.Qxf8# is not a legal move.");
});

test("errors name no flag and count no bytes", async ({ page, server }) => {
  await server.restart("SIGKILL", "--max-body", "1");
  server.add("own", FORK_CSV);
  await page.goto("/library?material=KQ");
  await expect(page.getByRole("alert")).toHaveText(/^"KQ" will not do: write White's men/);
  await page.goto("/library");
  await choose(page, { "huge.pgn": Buffer.alloc(9 << 20) });
  await expect(page.getByRole("alert")).toHaveText(
    "huge.pgn: That is too large: this server takes 8 MB at once.",
  );
  await page.goto("/");
  await analyse(page, MORPHY, "mate soon");
  await expect(page.getByRole("alert")).toContainText("will not do");
  await expect(page.getByRole("alert")).not.toContainText("--");
});

test("themes are grouped, and spelt in one way", async ({ page, server }) => {
  server.add("own", FORK_CSV);
  await page.goto("/library");
  const themes = field(page, "Theme").locator("optgroup option");
  await expect(themes).toHaveCount(73);
  await expect(field(page, "Theme").locator("optgroup")).toHaveCount(8);
  expect((await themes.allTextContents()).filter((name) => !/^[A-Z][^A-Z_]*$/.test(name))).toEqual(
    [],
  );
});

test("entries of one author can be told apart", async ({ page, server }) => {
  server.add("own", problem(MORPHY, "#2") + problem(HELPMATE, "h#2"));
  await page.goto("/library");
  await expect(rows(page)).toContainText([
    /No. 1 · Anon.*Mate in 2/,
    /No. 2 · Anon.*Helpmate in 2/,
  ]);
  await expect(rows(page).locator("svg")).toHaveCount(2);
});

test("moves are read as people type them", async ({ page }) => {
  await page.goto("/");
  await play(page, "1.e4", "1... d5", "2. Nf3", "nc6", "E5", "f7-f5", "exf6 e.p.", "Sxf6");
  await expectBoard(page, "r1bqkb1r/ppp1p1pp/2n2n2/3p4/8/5N2/");
  await field(page, "Type a move").fill("Ke5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("White cannot play Ke5 here.");
});
