import { tour } from "./tour";
import {
  FORK_CSV,
  play,
  train,
  verdict,
  MORPHY,
  analyse,
  board,
  button,
  expect,
  link,
  problem,
  region,
  rows,
  test,
  visit,
} from "./support";

test("every screen fits a phone, with targets of 44 px @phone", async ({ page, server }) => {
  await tour(
    page,
    server,
    "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh Roe",
    async (screen) => {
      const faults = await page.evaluate(() => {
        const targets = document.querySelectorAll("a, button, summary, select, textarea, input");
        const small = [...targets].filter((it) => {
          const { width, height } = (it.closest("label") ?? it).getBoundingClientRect();
          return it.checkVisibility() && Math.min(width, height) < 43.9;
        });
        const wide = [document.documentElement, ...document.querySelectorAll("dialog")].filter(
          (it) => it.scrollWidth > 360,
        );
        return [...small, ...wide].map((it) => it.outerHTML.slice(0, 100));
      });
      expect.soft(faults, screen).toEqual([]);
    },
  );
});

test("the board is in sight when a move, a reason or a row is tapped, and so is soundness @phone", async ({
  page,
  server,
}) => {
  await page.goto("/");
  await link(page, "Loyd’s Organ Pipes").tap();
  for (const control of [
    button(region(page, "Solution"), "2.Qb6#"),
    button(region(page, "Difficulty"), /neither checks/),
  ]) {
    await control.tap();
    await expect(board(page)).toBeInViewport({ ratio: 1 });
  }
  server.add("own", problem(MORPHY, "#2"), "--with", "solution");
  await visit(page, "Library");
  await expect(rows(page).getByText("Sound")).toBeVisible();
  await rows(page).getByRole("button").first().tap();
  await expect(page.getByRole("dialog").getByRole("img").first()).toBeInViewport({ ratio: 1 });
});

test("a verdict is not left under the board @phone", async ({ page, server }) => {
  await train(page, server, FORK_CSV);
  await page.getByRole("link", { name: "Notices" }).scrollIntoViewIfNeeded();
  await play(page, "Re7");
  await expect(verdict(page)).toContainText("allows mate");
  const [stage, said] = [region(page, "Board"), verdict(page)];
  const gap = async () => {
    const [above, below] = [await stage.boundingBox(), await said.boundingBox()];
    return (below?.y ?? 0) - (above?.y ?? 0) - (above?.height ?? 0);
  };
  await expect.poll(gap).toBeGreaterThan(0);
});

test("on paper, a board is drawn without background images", async ({ page }) => {
  await page.goto("/");
  await analyse(page, MORPHY, "#2");
  await expect(region(page, "Solution")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("cg-board")).toBeHidden();
  await expect(
    board(page).locator("image[href^='data:image']").filter({ visible: true }),
  ).toHaveCount(7);
});
