import { analyse, expect, play, problem, region, rows, test, train, verdict } from "./support";

// Stalemates and reflex play.

const HELPSTALEMATE = "8/8/8/8/8/6k1/2Qr4/1K6 b - -";
const REFLEXMATE = "8/8/4R3/8/1r6/3p4/5KP1/7k w - -";

test("a stalemate is asked in words, and marked with its sign", async ({ page }) => {
  await page.goto("/");
  await analyse(page, HELPSTALEMATE, "h=2");
  await expect(region(page, "Answer")).toContainText("helps White to stalemate in 2");
  await expect(region(page, "Solution")).toContainText("1.Kh2Qxd2+2.Kh1Qf2=");
  await region(page, "Solution").getByRole("button", { name: "Qxd2+" }).first().click();
  await play(page, "Kg1");
  await page.getByRole("button", { name: "Analyse from here" }).click();
  await expect(region(page, "Answer")).toContainText("White plays first, and stalemates in 1");
});

test("a reflexmate is solved once the defender must mate", async ({ page, server }) => {
  await train(page, server, problem(REFLEXMATE, "r#2"));
  await expect(region(page, "Puzzle")).toContainText("either side must mate if it can");
  await play(page, "Re1+", "Kf1");
  await expect(verdict(page)).toContainText("2...Rf4# is mate");
});

test("the library has a kind for each", async ({ page, server }) => {
  server.add("own", problem(HELPSTALEMATE, "h=2") + problem(REFLEXMATE, "semi-r#2"));
  await page.goto("/library?kind=Helpstalemates");
  await expect(rows(page)).toContainText([/Helpstalemate in 2/]);
  await page.goto("/library?kind=Reflexmates");
  await expect(rows(page)).toContainText([/Semi-reflexmate in 2/]);
  await expect(rows(page)).toHaveCount(1);
});
