import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const keymove = process.env.KEYMOVE ?? "../target/debug/keymove";
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 45_000 },
  use: {
    baseURL: "http://127.0.0.1:8719",
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) },
  },
  webServer: {
    command: `"${keymove}" serve --port 8719 --engine builtin --model fast`,
    url: "http://127.0.0.1:8719",
  },
});
