import { expect } from "@playwright/test";
import { MORPHY, button, region, test } from "./support";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

test("every page fits a phone", async ({ page }) => {
  const fits = async () =>
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.goto(`/?fen=${MORPHY}&stipulation=%232`);
  await expect(region(page, "Beauty")).toBeVisible();
  await fits();
  await page.getByRole("link", { name: "Collection" }).tap();
  await button(page, "Load the examples").tap();
  await expect(page.getByRole("status")).toContainText("10 puzzles.");
  await fits();
  await page.getByRole("link", { name: "Solve" }).tap();
  await expect(button(page, "Hint")).toBeVisible();
  await fits();
  await page.getByRole("link", { name: "Compose" }).tap();
  await expect(button(page, "Compose")).toBeVisible();
  await fits();
});
