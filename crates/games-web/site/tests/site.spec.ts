import { readdirSync, readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  expect,
  expectAccessible,
  fact,
  fire,
  LINKS,
  news,
  openFile,
  openPuzzle,
  paste,
  path,
  press,
  test,
  winByHints,
} from "./support.js";

function compressed(files: string[]): number {
  const sizes = files.map((file) => gzipSync(readFileSync(path(`target/web/${file}`))).length);
  return sizes.reduce((sum, size) => sum + size);
}

test("the first puzzle is played on 250 kB, while the solver loads", async ({ page, baseURL }) => {
  const loaded = new Set<string>();
  page.on("response", (response) =>
    loaded.add(response.url().replace(baseURL ?? "", "") || "index.html"),
  );
  await page.route("**/solver_bg.wasm", () => {});
  await page.goto("");
  await press(page, "Start");
  await page
    .getByRole("button", { name: /removes/ })
    .first()
    .click();
  await expect(fact(page, "Fires")).toHaveText("1");

  const all = readdirSync(path("target/web"), { recursive: true, encoding: "utf8" });
  const [first, whole] = [
    compressed([...loaded]),
    compressed(all.filter((file) => statSync(path(`target/web/${file}`)).isFile())),
  ];
  console.log(`gzipped: ${first} bytes to play, ${whole} in all`);
  expect(first).toBeLessThanOrEqual(250_000);
  expect(whole).toBeLessThanOrEqual(4_000_000);
});

const SCREENS: Record<string, (page: Page) => Promise<void>> = {
  play: async (page) => {
    await page.goto("");
    await expect(fact(page, "Par")).toHaveText("2");
  },
  won: winByHints,
  contents: (page) => press(page, "Puzzles"),
  help: (page) => page.keyboard.press("?"),
  refused: async (page) => {
    await page.goto(`#${LINKS[0]}`);
    await fire(page, 12);
  },
  lost: async (page) => {
    await openPuzzle(page, 61);
    await fire(page, 2, 11);
    await expect(news(page)).toContainText("lost it");
  },
  notice: async (page) => {
    await page.goto("#v=2");
    await expect(page.getByRole("alert")).toContainText("newer");
  },
  editor: async (page) => {
    await page.goto("#solve");
    await page.getByRole("button", { name: "Column 1, row 1:" }).click();
    await page.keyboard.type("to#x*.p");
    await paste(page, "XO\nXQ\nOO");
    await expect(page.locator(".notice")).toBeVisible();
  },
  solve: async (page) => {
    await openFile(page, "flipull/hard.in");
    await expect(news(page)).toContainText("more fires win");
    await page.getByRole("button", { name: /^Fire 3,/ }).click();
    await expect(news(page)).toContainText("more fires win");
  },
  frames: async (page) => {
    await openFile(page, "stages/wildcard/wild-01.in");
    await page.getByLabel("Fewest").selectOption("frames");
    await expect(news(page)).toContainText("more frames win");
  },
  colorville: async (page) => {
    await page.goto(
      `#${LINKS[4]?.replace(/2\+6\+5.*&/, "3+26+4+ABCDEFGHIJKLMNOPQRSTUVWXYZ+C+G+S+RR&drawn=3&")}`,
    );
    await expect(news(page)).toContainText("3. Player 3");
  },
};

for (const colorScheme of ["light", "dark"] as const) {
  for (const viewport of [
    { width: 360, height: 560 },
    { width: 844, height: 340 },
    { width: 1366, height: 625 },
  ]) {
    test.describe(`${colorScheme}, ${viewport.width} wide`, () => {
      test.use({ colorScheme, viewport, contextOptions: { reducedMotion: "reduce" } });

      test("every screen fits, and is accessible", async ({ page }) => {
        for (const [name, open] of Object.entries(SCREENS)) {
          await open(page);
          await page.screenshot({
            path: path(`target/screens/${name}-${colorScheme}-${viewport.width}.png`),
          });
          expect(
            await page.evaluate(() => document.documentElement.scrollWidth),
            name,
          ).toBeLessThanOrEqual(viewport.width);
          await expectAccessible(page);
        }
      });
    });
  }
}
