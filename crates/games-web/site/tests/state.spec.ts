// Files that are read twice, boards that must last, and two tabs.

import type { Page } from "@playwright/test";
import {
  data,
  drop,
  expect,
  fact,
  marks,
  news,
  notice,
  openFile,
  openPuzzle,
  press,
  STORE,
  test,
  winByHints,
} from "./support.js";

for (const [game, tab, sample, broken, cases] of [
  [
    "Flipull",
    "#solve",
    "flipull/sample.in",
    (text: string) => text.replace("TXXT", "TX0T"),
    [2, 4],
  ],
  [
    "Colorville",
    "#colorville",
    "colorville/sample.in",
    (text: string) => text.replace("0 6 0", "1 1 1 ?"),
    [3, 3],
  ],
] as const) {
  test(`a file of ${game} that is read again shows what is true now`, async ({ page }) => {
    await page.goto(tab);
    for (const isBroken of [true, false, true]) {
      await drop(page, ["mine.in", isBroken ? broken(data(sample)) : data(sample)]);
      await expect(notice(page)).toHaveText(isBroken ? /^mine.in, line \d+/ : "");
      await expect(page.getByLabel("Case").locator("option")).toHaveCount(cases[isBroken ? 0 : 1]);
    }
  });
}

test("other terms keep the list of cases, and a bad target changes nothing", async ({ page }) => {
  await openFile(page, "flipull/sample.in");
  await page.getByLabel("Case").selectOption({ index: 1 });
  const target = page.getByLabel("Target");
  for (const typed of ["5", "99", ""]) {
    await target.fill(typed);
    await target.press("Enter");
    await expect(target).toHaveValue("5");
    await expect(notice(page)).toHaveText(typed === "5" ? "" : /It stays 5/);
  }
  await expect(page.locator(".goal")).toHaveText("Leave at most 5 blocks.");
  await expect(page.getByLabel("Case")).toHaveValue("1");
});

test("a tapped board outlasts a reload, a new board and other tabs", async ({ page }) => {
  const tab = (name: string) => page.getByRole("link", { name }).click();
  const expectBoard = () => expect(page.locator('.field [href="#circle"]')).toHaveCount(2);
  await page.goto("#solve");
  await press(page, "circle");
  for (const row of [1, 2])
    await page.getByRole("button", { name: `Column 1, row ${row}:` }).click();
  await page.reload();
  await expectBoard();
  await press(page, "New board");
  await press(page, "Undo");
  await press(page, "Solve this board");
  await tab("Play");
  await tab("Solve");
  await expect(page.locator("#solve")).toBeVisible();
  const entries = await page.evaluate(() => history.length);
  await tab("Solve");
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await page.reload();
  await press(page, "Edit");
  await expect(page.locator("#editor")).toBeVisible();
  await expectBoard();
});

test("Undo returns to the play that the solution took the place of", async ({ page }) => {
  await page.goto("");
  await press(page, "Start");
  await page.keyboard.press("Space");
  await press(page, "Show the solution");
  await expect(news(page)).toContainText("The solution takes");
  for (const fires of ["1", "0", "1"]) {
    await press(page, "Undo");
    await expect(fact(page, "Fires")).toHaveText(fires);
  }
});

const store = (page: Page, text: string) =>
  page.evaluate(([key, text]) => localStorage.setItem(key, text), [STORE, text] as const);

test("two tabs keep and show each other's marks", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto("");
  await openPuzzle(other, 2);
  await Promise.all([winByHints(page), winByHints(other)]);
  await expect.poll(() => marks(page)).toEqual(["par", "par"]);
  await press(page, "Puzzles");
  await expect(page.locator(".has-mark")).toHaveCount(2);
  // As if that tab had saved at the same moment, from what it had read before.
  await store(other, '{"version":1,"puzzles":{}}');
  await expect.poll(() => marks(other)).toEqual(["par", "par"]);
});

test("Start anew spares progress that can be read by now", async ({ page }) => {
  await page.goto("");
  await store(page, "{");
  await page.reload();
  await expect(notice(page)).toContainText("cannot be read");
  await store(page, data("progress/version-1.json"));
  await press(page, "Start anew");
  expect(await marks(page)).toHaveLength(2);
});
