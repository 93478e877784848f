import { expect } from "@playwright/test";
import { button, test, type } from "./support";

test.beforeEach(({ page }) => page.goto("/compose"));

test("an order is placed by keyboard, and its problems join the collection", async ({ page }) => {
  await page.getByLabel("Mate in").selectOption("2");
  await page.getByLabel("How many").fill("2");
  await type(page.getByLabel("Seed"), "1");
  await expect(page.getByRole("article")).toHaveCount(2);
  await button(page, "Add them to the collection").click();
  await expect(page.getByRole("gridcell", { name: "#2 sound" })).toHaveCount(2);
});

test("impossible material is refused", async ({ page }) => {
  await type(page.getByLabel("Material"), "KNvK");
  await expect(page.getByRole("alert")).toContainText("cannot force mate");
});
