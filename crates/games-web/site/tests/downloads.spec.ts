// A download that is slow, that fails or that stalls.

import { pathToFileURL } from "node:url";
import type { Page, Route } from "@playwright/test";
import { expect, fact, fire, LINKS, marks, news, openFile, path, press, test } from "./support.js";

test.use({ breaksDownloads: true });

const SOLVER = "**/solver_bg.wasm";
const stall = () => {};
const BREAKS: [string, string, (route: Route) => unknown, string][] = [
  ["fails", SOLVER, (route) => route.abort(), "the solver could not be downloaded"],
  ["is refused", SOLVER, (route) => route.fulfill({ status: 503 }), "the server answered 503"],
  ["is damaged", SOLVER, (route) => route.fulfill({ body: "<html>" }), "damaged"],
  ["lacks a script", "**/worker.js", (route) => route.abort(), "a script of the solver"],
];

async function restoreAndRetry(page: Page): Promise<void> {
  await page.unrouteAll();
  await press(page, "Try again");
}

for (const [what, file, answer, cause] of BREAKS) {
  test(`a solver that ${what} is fetched again`, async ({ page }) => {
    await page.route(file, answer);
    await page.goto(`#${LINKS[0]}`);
    await expect(news(page)).toContainText(cause);
    await expect(fact(page, "Par")).toHaveText("unknown");
    await restoreAndRetry(page);
    await expect(fact(page, "Par")).toHaveText("7");
  });
}

test("a stalled download ends by itself, and Solve tries again", async ({ page }) => {
  await page.clock.install();
  await page.route(SOLVER, stall);
  await openFile(page, "flipull/sample.in");
  await expect(page.locator("#search")).toContainText("Loading the solver");
  await page.clock.fastForward(16_000);
  await expect(news(page)).toContainText("stalled");
  await restoreAndRetry(page);
  await expect(page.locator(".optimum")).toHaveText("The optimum: 7 fires");
});

for (const [wish, buttons, outcome] of [
  ["the solution", ["Show the solution"], "The solution takes 2 fires"],
  ["an endless puzzle", ["Puzzles", "easy"], "Click a step"],
] as const) {
  test(`${wish} comes after Cancel`, async ({ page }) => {
    await page.route(SOLVER, stall);
    await page.goto("");
    for (const button of [...buttons, "Cancel"]) await press(page, button);
    await expect(news(page)).toHaveText("No answer: you cancelled the search.");
    await restoreAndRetry(page);
    await expect(news(page)).toContainText(outcome);
  });
}

test("a win at par is marked so on a slow line", async ({ page }) => {
  await page.route(SOLVER, stall);
  await page.goto("");
  await press(page, "Start");
  await fire(page, 1, 1);
  await expect(news(page)).toHaveText("Won in 2 fires, which is par!");
  expect(await marks(page)).toEqual(["par"]);
});

for (const [file, cause] of [
  ["boot.js", "boot.js could not be loaded"],
  ["input.js", "A script of the game could not be loaded"],
  ["page_bg.wasm", "WebAssembly module could not be loaded"],
] as const) {
  test(`a page without ${file} says so`, async ({ page }) => {
    await page.route(`**/${file}`, (route) => route.abort());
    await page.goto("");
    await expect(page.locator("#loading")).toContainText(cause);
  });
}

test("a page that is opened as a file says so", async ({ context }) => {
  const page = await context.newPage();
  await page.goto(pathToFileURL(path("target/web/index.html")).href);
  await expect(page.locator("#loading")).toContainText("opened as a file");
});
