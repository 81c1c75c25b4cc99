import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 8137;

export default defineConfig({
  outputDir: "../../../target/playwright",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "page", testDir: "tests" },
    { name: "bench", testDir: "bench" },
  ],
  use: {
    baseURL: `http://127.0.0.1:${PORT}/games/`,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    },
  },
  webServer: {
    command: `cargo xtask web --serve --port ${PORT}`,
    port: PORT,
    reuseExistingServer: !process.env.CI,
    timeout: 1_800_000,
  },
});
