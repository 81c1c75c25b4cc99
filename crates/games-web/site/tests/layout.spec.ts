// What is in view without scrolling.

import type { Page } from "@playwright/test";
import {
  data,
  drop,
  expect,
  fire,
  LINKS,
  news,
  notice,
  openPuzzle,
  paste,
  rung,
  test,
  winByHints,
} from "./support.js";

const WINDOWS = [
  { width: 360, height: 560 },
  { width: 390, height: 720 },
  { width: 844, height: 340 },
  { width: 768, height: 1024 },
  { width: 1366, height: 625 },
];

async function expectInView(page: Page, ...selectors: string[]): Promise<void> {
  for (const selector of selectors) {
    await expect(page.locator(selector).first(), selector).toBeInViewport({ ratio: 0.99 });
  }
  const overflow = () => document.documentElement.scrollWidth - innerWidth;
  expect(await page.evaluate(overflow)).toBeLessThanOrEqual(0);
}

const TABLE = [".sky", ".goal", ".news", ".controls"];

for (const viewport of WINDOWS) {
  for (const text of ["100%", "200%"]) {
    test.describe(`at ${viewport.width} by ${viewport.height}, with text of ${text}`, () => {
      test.use({ viewport, contextOptions: { reducedMotion: "reduce" } });

      test.beforeEach(async ({ page }) => {
        await page.goto("");
        await page.evaluate(
          (size) => document.documentElement.style.setProperty("font-size", size),
          text,
        );
      });

      test("a lesson, a win, a refusal and a loss show beside the goal and the buttons", async ({
        page,
      }) => {
        await expectInView(page, ...TABLE, ".lesson");
        const least = text === "100%" ? 21 : 13;
        expect((await rung(page, 12).boundingBox())?.height).toBeGreaterThan(least);
        await winByHints(page);
        await expectInView(page, ...TABLE, ".banner", ".message button");
        await openPuzzle(page, 61);
        await fire(page, 2, 11, 1);
        await expect(news(page)).toContainText("lost it");
        await expectInView(page, ...TABLE, ".banner", '[href="#refusal"]');
      });

      test("what was read comes into view", async ({ page }) => {
        await page.goto("#solve");
        await expectInView(page, ".sky", ".news", ".controls", ".brushes");
        await paste(page, "XO\nXQ\nOO");
        await expect(notice(page)).toBeInViewport();
        await paste(page, data("flipull/hard.in"));
        await expect(news(page)).toContainText("more fires win");
        await expectInView(page, ...TABLE, ".optimum");
        await page.goto(`#${LINKS[4]}`);
        await paste(page, data("colorville/sample.in"));
        await expectInView(page, ".news", ".controls", ".track li");
        await page.locator("textarea").scrollIntoViewIfNeeded();
        await drop(page, ["bad.in", "2 6"]);
        await expect(notice(page)).toBeInViewport();
      });
    });
  }
}
