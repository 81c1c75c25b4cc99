import {
  data,
  expect,
  fact,
  fire,
  LINKS,
  marks,
  news,
  openPuzzle,
  press,
  rung,
  STORE,
  test,
  title,
  winByHints,
} from "./support.js";

test("a win by keys is kept through a reload", async ({ page }) => {
  await page.goto("");
  await expect(page.locator(".rules li")).toHaveCount(3);
  await winByHints(page);
  await page.goto("about:blank");
  await page.goto("");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("2 of 72");
  await press(page, "Puzzles");
  await press(page, "1, solved at par");
  await expect(fact(page, "Solved")).toHaveText("at par");
});

test("the mouse previews and fires, and the block flies", async ({ page }) => {
  await page.goto(`#${LINKS[0]}`);
  await rung(page, 10).hover();
  await expect(page.locator("#play .removed")).toHaveCount(2);
  await expect(page.locator("#play .path")).toHaveCount(1);
  const moved = await rung(page, 10).evaluate((step) => {
    step.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    return document.getAnimations().length;
  });
  expect(moved).toBeGreaterThan(10);
  for (const [button, fires] of [
    ["Undo", "2"],
    ["Redo", "3"],
    ["Restart", "0"],
  ] as const) {
    await press(page, button);
    await expect(fact(page, "Fires")).toHaveText(fires);
  }
});

test.describe("on a phone with reduced motion", () => {
  test.use({
    hasTouch: true,
    viewport: { width: 360, height: 740 },
    contextOptions: { reducedMotion: "reduce" },
  });

  test("one tap previews, the next fires, and nothing moves", async ({ page }) => {
    await page.goto(`#${LINKS[0]}`);
    await rung(page, 10).tap();
    await expect(fact(page, "Fires")).toHaveText("2");
    await rung(page, 10).tap();
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    await expect(fact(page, "Fires")).toHaveText("3");
  });

  test("the first tap on the step where one stands does not fire", async ({ page }) => {
    await page.goto("");
    await press(page, "Start");
    for (const fires of ["0", "1", "1", "2"]) {
      await rung(page, 1).tap();
      await expect(fact(page, "Fires")).toHaveText(fires);
    }
  });
});

test("a loss names the fire that lost it", async ({ page }) => {
  await page.goto(`#${LINKS[0]?.replace("8+9", "8+4")}`);
  await press(page, "Can it still be won?");
  await expect(news(page)).toContainText("It can still be won");
  await rung(page, 5).click();
  await press(page, "Can it still be won?");
  await expect(news(page)).toContainText("Fire 3, from step 5, lost it.");
  await expect(page.locator(".banner")).toHaveText("Lost");
});

test("the solution plays itself, and earns no mark", async ({ page }) => {
  await page.goto("");
  await press(page, "Show the solution");
  await expect(news(page)).toContainText("The solution takes 2 fires.");
  await page.reload();
  await press(page, "Undo");
  await press(page, "Redo");
  await expect(news(page)).toContainText("only a win after a restart earns a mark");
  expect(await page.evaluate((key) => localStorage.getItem(key), STORE)).toBeNull();
});

test("endless puzzles go on, also from their link", async ({ page }) => {
  await page.goto("");
  await press(page, "Puzzles");
  await press(page, "medium");
  await expect(fact(page, "Blocks")).toHaveText("25");
  await winByHints(page);
  await page.reload();
  await press(page, "Next puzzle");
  await expect(fact(page, "Blocks")).toHaveText("25");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("medium");
});

test("Back and Forward go through the boards, and take no fire back", async ({ page }) => {
  await page.goto(`#${LINKS[0]}`);
  for (const tab of ["Colorville", "Play"]) await page.getByRole("link", { name: tab }).click();
  await rung(page, 10).click();
  await expect(page).toHaveURL(/steps=8\+9\+10/);
  await page.goBack();
  await expect(page.locator("#colorville")).toBeVisible();
  await page.goBack();
  await expect(fact(page, "Fires")).toHaveText("3");
});

test("every stored link opens, and a damaged one leaves a working page", async ({ page }) => {
  for (const link of LINKS) {
    await page.goto(`#${link}`);
    await expect(page.locator(`#${new URLSearchParams(link).get("page")}`)).toBeVisible();
    await expect(page.getByRole("alert")).toBeEmpty();
  }
  for (const [link, cause] of [
    ["v=2", "newer release"],
    ["%%%", "damaged"],
    [LINKS[0]?.slice(0, 60), "cut short"],
  ]) {
    await page.goto("about:blank");
    await page.goto(`#${link}`);
    await expect(page.getByRole("alert")).toContainText(cause ?? "");
    await expect(fact(page, "Fires")).toBeVisible();
  }
});

test("stored progress is added to, and never written over unread", async ({ page }) => {
  const sample = data("progress/version-1.json");
  for (const stored of [sample, sample.slice(0, 50), '{"version":2}']) {
    await page.goto("");
    await expect(fact(page, "Par")).toBeVisible();
    await page.evaluate(() => localStorage.clear());
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [STORE, stored] as const);
    await page.goto("about:blank");
    await page.goto("");
    await winByHints(page);
    const saved = async () =>
      (await page.evaluate((key) => localStorage.getItem(key), STORE)) ?? "";
    if (stored !== sample) {
      await expect(page.getByRole("alert")).toContainText("cannot be read");
      expect(await saved()).toBe(stored);
      await press(page, "Start anew");
    }
    expect(Object.keys(JSON.parse(await saved()).puzzles)).toHaveLength(stored === sample ? 3 : 1);
  }
});

test("a refusal is drawn, and explained in the page's own shapes", async ({ page }) => {
  await page.goto("");
  await openPuzzle(page, 61);
  await fire(page, 3, 5);
  await expect(news(page)).toContainText("Not from here: ");
  await expect(news(page)).not.toContainText(/lane|column|\b[TOX]\b|#/);
  await expect(page.locator(".path.refused")).toHaveCount(1);
  await press(page, "Restart");
  await fire(page, 2, 11);
  await expect(news(page)).toContainText("No fire is left: you may hit a wildcard only while");
  await fire(page, 1);
  await expect(news(page)).toContainText("Not from here: you may hit a wildcard only while");
});

test("Fire and space fire from the player's step, wherever the mouse has been", async ({
  page,
}) => {
  await page.goto(`#${LINKS[0]}`);
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(news(page)).toContainText("5 more");
  const hinted = /step (\d+)/.exec((await news(page).textContent()) ?? "")?.[1];
  await rung(page, 2).hover();
  await press(page, "Fire");
  await expect(page).toHaveURL(new RegExp(`steps=8\\+9\\+${hinted}&`));
  await press(page, "Undo");
  await page.keyboard.press("Space");
  await expect(fact(page, "Fires")).toHaveText("3");
});

test("a double click on the winning Fire stays at the win", async ({ page }) => {
  await page.goto("");
  await winByHints(page);
  await press(page, "Undo");
  await page.getByRole("button", { name: "Fire", exact: true }).dblclick({ force: true });
  await expect(page.locator(".banner")).toHaveText("Won!");
  await expect(title(page)).toContainText("1 of 72");
  expect(await marks(page)).toEqual(["par"]);
});

test("the keys are the terminal's, on any layout", async ({ page }) => {
  await page.goto("");
  await expect(page.locator(".lesson")).toContainText("swaps");
  await page.keyboard.press("?");
  await expect(title(page)).toHaveText("How to play");
  await page.keyboard.press("z");
  await page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { key: "с", code: "KeyC" })),
  );
  for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect(title(page)).toContainText("14 of 72");
  await expect(page.locator(".lesson")).toContainText("At the left wall");
  await page.keyboard.press("s");
  await expect(news(page)).toContainText("Showing");
  await page.keyboard.press("z");
  await expect(news(page)).not.toContainText("Showing");
});
