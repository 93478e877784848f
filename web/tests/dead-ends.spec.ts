import { gzipSync } from "node:zlib";
import {
  MORPHY,
  analyse,
  button,
  choose,
  example,
  expect,
  expectBoard,
  problem,
  region,
  rows,
  test,
  unfold,
} from "./support";

test("a game that does not end in mate is walked, and Forward follows a variation", async ({
  page,
}) => {
  await page.goto("/");
  await analyse(page, "1. d4 d5 2. c4 e6 1/2-1/2");
  await button(region(page, "Game"), "1.d4").click();
  await page.keyboard.press("End");
  await expectBoard(page, "rnbqkbnr/ppp2ppp/4p3/3p4/2PP4");

  await analyse(page, MORPHY, "#2");
  await button(region(page, "Solution"), /Bd6$/).click();
  await button(page, "Forward").click();
  await expectBoard(page, "k1K5/Rp6/1P1b4");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  await expectBoard(page, "k1K5/pp6/RP1b4");
});

test("every key of a cooked problem is shown", async ({ page, server }) => {
  const fen = "7k/8/6K1/8/8/8/8/1R4N1 w - -";
  const [{ solution }] = server.records("solve", fen, "--stipulation", "#2");
  expect(solution.keys.length).toBeGreaterThan(8);
  await page.goto("/");
  await analyse(page, fen, "#2");
  await expect(button(region(page, "Solution"), /^1\.[^.]+!$/)).toHaveCount(solution.keys.length);
});

test("every refused entry is listed, with its name and its cause", async ({ page }) => {
  const bad = Array.from({ length: 57 }, (_, at) =>
    problem(MORPHY, "#2", "1. Ra6 bxa6 2. Qh8", `Loyd ${at + 1}`),
  );
  await page.goto("/library");
  await choose(page, { "book.pgn": bad.join("") });
  await expect(region(page, "Jobs")).toContainText("Done");
  await unfold(page, "57 entries could not be taken");
  const refused = page.getByRole("list", { name: "Refused entries" }).getByRole("listitem");
  await expect(refused).toHaveCount(57);
  await expect(refused.last()).toHaveText(
    "book.pgn, line 341, entry 57 (Loyd 57): 2.Qh8 is not a legal move.",
  );
});

test("a compressed file's problems are kept, and only its games are mined", async ({ page }) => {
  await page.goto("/library");
  await choose(page, {
    "mixed.pgn.gz": gzipSync(problem(MORPHY, "#2", "1. Ra6", "Morphy") + example("games.pgn")),
  });
  await expect(region(page, "Jobs")).toContainText(/has 1 new puzzle. Found \d puzzles in 5 games/);
  await expect(rows(page).first()).toContainText(/Morphy.*Mate in 2/);
});
