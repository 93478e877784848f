import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = (...names: string[]) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

const chromium = { executablePath: process.env.CHROMIUM ?? onPath("chromium") };
const firefox = { executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") };

export default defineConfig({
  testDir: "tests",
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  timeout: 150_000,
  expect: { timeout: 45_000 },
  use: { actionTimeout: 45_000 },
  projects: [
    {
      name: "desktop",
      grepInvert: /@phone/,
      use: { launchOptions: chromium, viewport: { width: 1280, height: 800 } },
    },
    {
      name: "phone",
      grep: /@phone|@journey/,
      use: {
        launchOptions: chromium,
        viewport: { width: 360, height: 700 },
        isMobile: true,
        hasTouch: true,
      },
    },
    // The stock Firefox, driven over WebDriver BiDi. Playwright 1.65 needs a command that its ESR 153 lacks.
    {
      name: "firefox",
      grep: /@journey/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: firefox,
      },
    },
  ],
});
