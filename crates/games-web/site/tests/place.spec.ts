// No slip of the finger loses a game.

import type { Page } from "@playwright/test";
import {
  data,
  drop,
  expect,
  fact,
  fire,
  LINKS,
  marks,
  news,
  notice,
  openPuzzle,
  press,
  STORE,
  test,
  title,
} from "./support.js";

/** Between the two halves of a double tap. */
const FINGER_MS = 100;

async function startPlaying(page: Page): Promise<void> {
  await page.goto("");
  await press(page, "Start");
  await fire(page, 1);
}

async function expectPlaying(page: Page): Promise<void> {
  await expect(title(page)).toContainText("1 of 72");
  await expect(fact(page, "Fires")).toHaveText("1");
}

for (const hasTouch of [false, true]) {
  test.describe(hasTouch ? "by touch" : "by mouse", () => {
    test.use({ hasTouch, viewport: { width: 360, height: 640 }, breaksDownloads: true });

    async function doubleTap(page: Page, name: string): Promise<void> {
      const button = page.getByRole("button", { name, exact: true });
      const { x, y, width, height } = await button.evaluate((it) =>
        it.getBoundingClientRect().toJSON(),
      );
      const middle = [x + width * 0.7, y + height / 2] as const;
      await page.mouse.move(...middle);
      for (const clickCount of [1, 2]) {
        if (hasTouch) await page.touchscreen.tap(...middle);
        else await page.mouse.down({ clickCount }).then(() => page.mouse.up({ clickCount }));
        await page.waitForTimeout(FINGER_MS);
      }
    }

    test("a double tap on Close keeps the game", async ({ page }) => {
      await startPlaying(page);
      await page.keyboard.press("c");
      await doubleTap(page, "Close");
      await expectPlaying(page);
    });

    test("a double tap on Solve this board makes no fire", async ({ page }) => {
      await page.goto("#solve");
      await drop(page, ["stage.in", data("stages/fire-limit/limit-02.in")]);
      await expect(news(page)).toContainText("more fires win");
      await page.reload();
      await expect(page.locator(".badge.best").first()).toBeVisible();
      await press(page, "Edit");
      await doubleTap(page, "Solve this board");
      await expect(news(page)).toContainText("more fires win");
      await expect(page).toHaveURL(/steps=&/);
      await expect(page.locator('.rung[aria-current="true"]')).toHaveAccessibleName(/^Step 1:/);
    });

    test("a double tap on Cancel does not try again", async ({ page }) => {
      await page.route("**/solver_bg.wasm", () => {});
      await page.goto(`#${LINKS[0]}`);
      await doubleTap(page, "Cancel");
      await expect(news(page)).toHaveText("No answer: you cancelled the search.");
    });
  });
}

test("a fire and a sheet add nothing to the history, and the browser closes a sheet", async ({
  page,
}) => {
  await page.goto("");
  await press(page, "Start");
  const entries = await page.evaluate(() => history.length);
  await fire(page, 1);
  for (const sheet of ["Puzzles", "Help", "Puzzles"]) {
    await press(page, sheet);
    await page.locator("dialog:modal").evaluate((dialog: HTMLDialogElement) => dialog.close());
    await expectPlaying(page);
  }
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await page.goBack();
  await page.goto("");
  await expectPlaying(page);
});

test("a link with a sheet opens it", async ({ page }) => {
  await page.goto(`#${data("links/version-1-limit-and-showing.txt").split("\n")[0]}`);
  await expect(title(page)).toHaveText("How to play");
  await press(page, "Close");
  await expect(fact(page, "Fires")).toHaveText("2");
});

test("an endless game stays until another is asked for", async ({ page }) => {
  const board = () => page.locator("#field > svg").getAttribute("aria-label");
  const choose = async (difficulty: string) => {
    for (const button of ["Puzzles", difficulty]) await press(page, button);
    await expect(fact(page, "Par")).toHaveText(/\d/);
  };
  await page.goto("");
  await choose("hard");
  await page
    .getByRole("button", { name: /removes/ })
    .first()
    .click();
  const played = await board();
  await choose("hard");
  expect(await board()).toBe(played);
  await choose("easy");
  await page.reload();
  await choose("hard");
  expect(await board()).toBe(played);
});

test("Undo takes back Restart, also after a reload", async ({ page }) => {
  await startPlaying(page);
  await press(page, "Restart");
  await page.reload();
  await press(page, "Undo");
  await expectPlaying(page);
});

test("fires outlast a solution, restarts and reloads, and can be redone", async ({ page }) => {
  await startPlaying(page);
  await press(page, "Show the solution");
  await expect(news(page)).toContainText("The solution takes");
  for (const button of ["Undo", "Restart"]) await press(page, button);
  for (const [button, fires] of [
    ["Undo", "1"],
    ["Undo", "0"],
    ["Undo", "1"],
    ["Redo", "0"],
  ] as const) {
    await page.reload();
    await press(page, button);
    await expect(fact(page, "Fires")).toHaveText(fires);
  }
});

test("Enter goes on from a win, but a key that is held down does not", async ({ page }) => {
  await startPlaying(page);
  await page.keyboard.press("h");
  await expect(news(page)).toContainText("1 more");
  for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Space");
  await page.keyboard.up("Space");
  await expect(news(page)).toContainText("Won in 2 fires");
  await page.keyboard.press("Enter");
  await expect(title(page)).toContainText("2 of 72");
});

test("the address catches up after very many changes", async ({ page }) => {
  await startPlaying(page);
  await page.evaluate(() => {
    for (const key of `${"uy".repeat(300)}u`) dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await expect(page).toHaveURL(/steps=&/, { timeout: 3000 });
});

test("a puzzle keeps its fires when it is picked again, or left for a while", async ({ page }) => {
  await startPlaying(page);
  await openPuzzle(page, 1);
  await expectPlaying(page);
  await press(page, "Next");
  await page.reload();
  await press(page, "Previous puzzle");
  await expectPlaying(page);
});

for (const [game, tab, cases] of [
  ["flipull", "#solve", 4],
  ["colorville", "#colorville", 3],
] as const) {
  test(`a refused file leaves the cases of ${game} listed`, async ({ page }) => {
    await page.goto(tab);
    await drop(page, ["good.in", data(`${game}/sample.in`)]);
    await expect(page.getByLabel("Case")).toBeVisible();
    await drop(page, ["bad.in", "hello"]);
    await expect(notice(page)).toContainText("bad.in");
    await expect(page.getByLabel("Case").locator("option")).toHaveCount(cases);
  });
}

test("Start anew keeps a copy of what it replaces", async ({ page }) => {
  const newer = '{"version":2,"marks":"many"}';
  await page.goto("");
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [STORE, newer] as const);
  await page.reload();
  await press(page, "Start anew");
  await expect(notice(page)).toContainText("A copy of your old progress");
  expect(await page.evaluate(() => Object.values(localStorage))).toContain(newer);
});

test("a solution that was shown earns no mark after a reload", async ({ page }) => {
  await page.goto("");
  await press(page, "Show the solution");
  await expect(news(page)).toContainText("The solution takes");
  await press(page, "Undo");
  await page.reload();
  await expect(news(page)).toContainText("a win earns no mark until you restart");
  await fire(page, 1);
  await expect(news(page)).toContainText("Once it is shown, only a win after a restart");
  expect(await marks(page)).toEqual([]);
});

test("a link opens with the end of a sentence after it", async ({ page }) => {
  for (const end of [".", ")", "%20", ").%20"]) {
    await page.goto("about:blank");
    await page.goto(`#${LINKS[0]}${end}`);
    await expect(fact(page, "Fires")).toHaveText("2");
    await expect(notice(page)).toBeEmpty();
  }
});
