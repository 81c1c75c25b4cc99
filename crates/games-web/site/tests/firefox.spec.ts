// Playwright cannot drive a stock Firefox, so this test uses Puppeteer.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { data } from "./support.js";

test("a puzzle is played, and a file is solved", async ({ baseURL, launchOptions }) => {
  const executablePath = launchOptions.executablePath ?? "";
  const browser = await launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    const shows = (selector: string, text: string) =>
      expect
        .poll(() => page.$eval(selector, (element) => element.textContent).catch(() => ""))
        .toContain(text);
    const press = (name: string) => page.locator(`button::-p-text(${name})`).click();

    await page.goto(baseURL ?? "");
    await shows(".goal", "Leave");
    for (const left of [2, 1]) {
      await page.keyboard.press("h");
      await shows(".news", `${left} more`);
      await page.keyboard.press(" ");
    }
    await shows(".banner", "Won!");

    await page.locator("a::-p-text(Solve)").click();
    await page.locator("textarea").fill(data("flipull/sample.in"));
    await page.screenshot({ path: `${test.info().outputPath("editor")}.png` });
    await press("Read the text");
    await shows(".news", "7 more fires win");
    await press("Best fire");
    await shows(".news", "6 more fires win");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
