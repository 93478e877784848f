import {
  FORK_CSV,
  HELPMATE,
  MORPHY,
  attempts,
  button,
  click,
  expect,
  play,
  problem,
  region,
  test,
  train,
  verdict,
} from "./support";

test("in a helpmate the solver plays both sides, and any solution is right", async ({
  page,
  server,
}) => {
  await train(page, server, problem(HELPMATE, "h#2"));
  await expect(region(page, "Puzzle")).toContainText(
    "Black plays first, and helps White to mate in 2",
  );
  await play(page, "Rcc6");
  await expect(verdict(page)).toHaveText("Right so far. Now find White's move.");
  await play(page, "Rbe7", "Qe5+");
  await expect(region(page, "Puzzle").locator(".line")).toHaveText("1.Rcc6Rbe72.Qe5+");
  await play(page, "R7xe5#");
  await expect(verdict(page)).toContainText(/^Correct.*counts as solved/);
});

test("a file's false key is wrong, and the hints lead to the true one", async ({
  page,
  server,
}) => {
  await train(page, server, problem(MORPHY, "#2", "1. Rxa7+"));
  await play(page, "Rxa7+");
  await expect(verdict(page)).toContainText("1.Rxa7+? is met by 1...Bxa7");
  for (const help of ["idea", "piece", "move"]) await button(page, `Hint: the ${help}`).click();
  await expect(verdict(page)).toContainText("Play Ra6.");
  await button(page, "Show the solution").click();
  await expect(region(page, "Solution")).toContainText("1.Ra6!");
  await expect(region(page, "Puzzle")).toContainText("Given line fails");
});

test("a tactic whose line loses is not marked at all", async ({ page, server }) => {
  server.add("own", FORK_CSV.replace("Nf7+ Kg8 Nxd8", "Re7"));
  server.run(["pupil", "add", "Anna"]);
  await page.goto("/train?pupil=Anna");
  await expect(verdict(page)).toContainText("This puzzle is faulty");
  await button(page, "Next puzzle").click();
  await expect(region(page, "Puzzle")).toContainText("Nothing new is left");
  expect(attempts(server)).toEqual([]);
});

test("with the server stopped, a move costs nothing and is played again", async ({
  page,
  server,
}) => {
  await train(page, server, FORK_CSV);
  await expect(region(page, "Puzzle")).toContainText("and win");
  await server.stop();
  await click(page, "g5", "f7");
  await expect(page.getByRole("alert")).toContainText("Your move has not been marked");
  await server.start();
  await play(page, "Nf7+", "Nxd8");
  await expect(verdict(page)).toContainText(/counts as solved.*\(\+\d+\)/);
});

test("a promotion chooser that is left open is no move", async ({ page, server }) => {
  await train(page, server, problem("7k/P7/6K1/8/8/8/8/8 w - -", "#1"));
  await click(page, "a7", "a8");
  await page.keyboard.press("Escape");
  await click(page, "a7", "a8");
  await expect(button(page, "Knight")).toBeVisible();
  await play(page, "a8=Q#");
  await expect(verdict(page)).toContainText("counts as solved");
  await expect(button(page, "Knight")).toHaveCount(0);
  expect(attempts(server)).toMatchObject([{ solved: true }]);
});

test("solving a puzzle again leaves the rating", async ({ page, server }) => {
  await train(page, server, FORK_CSV);
  await play(page, "Nf7+", "Nxd8");
  const { rating } = server.records("pupil", "show", "Anna")[0];
  await page.goto("/train?pupil=Anna&number=1");
  await play(page, "Nf7+", "Nxd8");
  await expect(verdict(page)).toContainText(`your rating stays ${rating.value}`);
  expect(server.records("pupil", "show", "Anna")[0].rating).toEqual(rating);
});

test("a second tab follows the first", async ({ page, server, context }) => {
  await train(page, server, FORK_CSV);
  const other = await context.newPage();
  await other.goto(page.url());
  await play(page, "Nf7+", "Nxd8");
  await expect(verdict(other)).toContainText(/^Correct/);
});
