import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 8137;

const browser = (variable: string, command: string) => ({
  executablePath: process.env[variable] ?? execSync(`command -v ${command}`).toString().trim(),
});
const chromium = { launchOptions: browser("CHROMIUM", "chromium") };

export default defineConfig({
  outputDir: "../../../target/playwright",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "page", testDir: "tests", testIgnore: "firefox.spec.ts", use: chromium },
    {
      name: "firefox",
      testMatch: "firefox.spec.ts",
      use: { launchOptions: browser("FIREFOX", "firefox-esr firefox | head -1") },
    },
    { name: "bench", testDir: "bench", use: chromium },
  ],
  use: { baseURL: `http://127.0.0.1:${PORT}/games/`, serviceWorkers: "block" },
  webServer: {
    command: `cargo xtask web --serve --port ${PORT}`,
    port: PORT,
    reuseExistingServer: !process.env.CI,
    timeout: 1_800_000,
  },
});
