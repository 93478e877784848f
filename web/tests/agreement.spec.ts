import {
  FORK_CSV,
  HELPMATE,
  MORPHY,
  button,
  download,
  expect,
  field,
  problem,
  region,
  rows,
  test,
  titles,
  unfold,
} from "./support";

// The pages against the command line, on the same library.

const PROBLEMS = [
  problem(MORPHY, "#2", "", "Morphy"),
  problem("6k1/4R3/6K1/8/8/8/8/1R6 w - -", "#1", "", "Cook"),
  problem(HELPMATE, "h#2", "", "Helper"),
  problem("2brrb2/8/p7/7Q/1p1kpPp1/1P1pN1K1/3P4/8 w - -", "#2", "", "Loyd"),
  problem("kbK5/pp6/1P6/8/8/8/6PP/R6B w - -", "#2", "", "Caged"),
].join("");

test("beauty is ranked as the command ranks it, and a filter keeps the figure that a row shows", async ({
  page,
  server,
}) => {
  server.add("own", PROBLEMS);
  await page.goto("/library?collection=own&order=beauty");
  await button(page, "Test the collection").click();
  await expect(region(page, "Jobs")).toContainText("Tested 5 puzzles");
  const ranked = server.records("beauty", "--collection", "own", "--sort", "beauty");
  await expect(titles(page)).toHaveText(ranked.map(({ id, meta }) => `No. ${id} · ${meta.Author}`));
  await expect(rows(page).getByRole("heading")).toHaveText([
    "Mate in 2",
    "Helpmate in 2",
    /^Not proved sound/,
    /^Illegal/,
  ]);

  const shown = /Beauty ([\d.]+)/.exec(await rows(page).first().innerText())?.[1] ?? "";
  await unfold(page, "More filters");
  await field(page, "Beauty from").fill(shown);
  const kept = server.records("beauty", "--collection", "own", "--min-beauty", shown);
  await expect(rows(page)).toHaveCount(kept.length);
  await expect(titles(page).first()).toContainText(ranked[0].meta.Author);
});

test("a CSV has the columns of every row, and the screen says whose rating it shows", async ({
  page,
  server,
}) => {
  server.add("own", FORK_CSV);
  server.add("own", problem(MORPHY, "#2", "", "Morphy"), "--with", "rating");
  await page.goto("/library?collection=own");
  await expect(rows(page).filter({ hasText: "fork" })).toContainText("Rating 1200 (the file's)");
  await expect(rows(page).filter({ hasText: "Morphy" })).toContainText("(Keymove's)");
  await button(page, "Export").click();
  await expect(page.getByRole("dialog")).toContainText("KeymoveRating");
  await field(page, "Format").selectOption("csv");
  const csv = await download(page, button(page, "Download"));
  expect(csv.split("\n")[0]?.split(",")).toEqual(
    expect.arrayContaining(["Rating", "Author", "Stipulation", "KeymoveRating"]),
  );
  expect(csv).toBe(server.run(["library", "export", "--collection", "own", "--format", "csv"]));
});
