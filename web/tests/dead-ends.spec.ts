import { gzipSync } from "node:zlib";
import {
  HELPMATE,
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

test("a game keeps its notes, and is walked as far as its moves are legal", async ({ page }) => {
  await page.goto("/");
  await analyse(
    page,
    "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4?! {A trap} (3... Bc5 4. b4 {Evans}) 4. Nxe5 Qg5 5. Qxg5",
  );
  await expect(page.getByRole("alert")).toHaveText("5.Qxg5 is not a legal move.");
  await expect(region(page, "Game")).toContainText(/Nd4\?!.*A trap.*Evans/);
  await button(region(page, "Game"), "3...Bc5").click();
  await button(page, "Forward").click();
  await expectBoard(page, "r1bqk1nr/pppp1ppp/2n5/2b1p3/1PB1P3");
});

test("a problem with no solution shows its tries, and the library finds the faulty ones by kind", async ({
  page,
  server,
}) => {
  await page.goto("/");
  await analyse(page, "kbK5/pp6/1P6/8/8/7p/8/R7 w - -", "#2");
  await expect(region(page, "Answer")).toContainText("No solution");
  await expect(region(page, "Difficulty")).toHaveCount(0);
  await expect(region(page, "What fails")).toContainText("Tries");

  server.add(
    "own",
    problem(MORPHY, "#2", "1. Rxa7+") + problem(HELPMATE, "h#2"),
    "--with",
    "solution",
  );
  await page.goto("/library?verdict=faulty");
  await expect(rows(page)).toContainText([/Mate in 2.*Given line fails/]);
  await page.goto("/library?kind=Helpmates");
  await expect(rows(page)).toContainText([/Helpmate in 2/]);
});
