// The page says what it does, and why.

import {
  expect,
  fire,
  LINKS,
  news,
  openFile,
  openPuzzle,
  paste,
  press,
  rung,
  test,
  title,
} from "./support.js";

test("the bricks are taught by the first puzzle that needs them, and a wildcard is shown", async ({
  page,
}) => {
  await page.goto("");
  await press(page, "Start");
  await press(page, "Next");
  await expect(page.locator(".lesson")).toContainText("The wall and the ceiling's bricks");
  await press(page, "Puzzles");
  await press(page, "61");
  await expect(page.locator(".lesson")).toContainText("removes a wildcard, and flies on");
  await expect(page.locator('.lesson [href="#wildcard"]')).toBeVisible();
});

test("an illegal step shows its path and its reason, by mouse and by key", async ({ page }) => {
  await page.goto("");
  await press(page, "Start");
  for (const pick of [() => rung(page, 2).hover(), () => page.keyboard.press("ArrowUp")]) {
    await pick();
    await expect(news(page)).toContainText("Not from here: your circle would hit a triangle");
    await expect(page.locator(".path.refused")).toHaveCount(1);
  }
});

test("a hint says when par is gone", async ({ page }) => {
  await page.goto(`#${LINKS[0]?.replace("8+9", "2")}`);
  await press(page, "Hint");
  await expect(news(page)).toContainText("7 more fires win. Par is gone: that is 1 over.");
});

test.describe("without the solver", () => {
  test.use({ breaksDownloads: true });

  test("a loss has its reason, and Hint and Save answer", async ({ page }) => {
    await page.route("**/solver_bg.wasm", () => {});
    await page.goto(`#${LINKS[0]?.replace("8+9", "8+4+5")}`);
    await expect(news(page)).toContainText("hit its own kind first. Looking for the mistake");
    await press(page, "Cancel");
    await expect(news(page)).toContainText("The mistake is not known: you cancelled");
    await press(page, "Hint");
    await expect(news(page)).toContainText("Undo or restart first.");
    await openFile(page, "flipull/sample.in");
    await press(page, "Save as SVG");
    await expect(page.locator(".more")).toContainText("saved when the search ends");
  });
});

test("the memory limit names the command as the way on", async ({ page }) => {
  await page.route("**/worker.js", (route) => {
    const stopped = { Solved: { stopped: { lower_bound: 1, reason: "memory", best: null } } };
    const body = `onmessage = () => postMessage({ answer: '${JSON.stringify(stopped)}' })`;
    return route.fulfill({ contentType: "text/javascript", body });
  });
  await openFile(page, "flipull/sample.in");
  await expect(news(page)).toContainText("memory limit stopped the search. The command `games");
});

for (const viewport of [
  { width: 750, height: 300 },
  { width: 568, height: 260 },
]) {
  test(`at ${viewport.width} by ${viewport.height} a message is in view`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.goto("");
    await press(page, "Can it still be won?");
    await page.locator(".rules").scrollIntoViewIfNeeded();
    await expect(news(page)).toContainText("It can still be won");
    await expect(news(page)).toBeInViewport({ ratio: 0.99 });
  });
}

test("Down and PageDown scroll Help", async ({ page }) => {
  await page.setViewportSize({ width: 568, height: 260 });
  await page.goto("");
  await press(page, "Help");
  for (const key of ["ArrowDown", "PageDown"]) await page.keyboard.press(key);
  await expect
    .poll(() => page.locator("dialog").evaluate((it) => it.scrollTop))
    .toBeGreaterThan(100);
  await expect(title(page)).toHaveText("How to play");
});

test("in Puzzles, Tab and the arrows move one cursor", async ({ page }) => {
  await page.goto("");
  await openPuzzle(page, 3);
  await fire(page, 1);
  for (const key of ["c", "Tab", "Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(title(page)).toContainText("6 of 72");
});

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 320, height: 560 }, contextOptions: { reducedMotion: "reduce" } });

  test("Colorville's controls stay still, and its moving piece in view", async ({ page }) => {
    await page.goto("#colorville");
    await paste(page, `2 79 3 ${"A".repeat(70)}B${"A".repeat(8)} B A Z`);
    const controls = await page.locator(".controls").boundingBox();
    const expectInView = async (player: number) => {
      await expect(page.locator(`#player-${player}`)).toBeInViewport({ ratio: 0.99 });
      await expect(news(page)).toBeInViewport({ ratio: 0.99 });
      expect(await page.locator(".controls").boundingBox()).toEqual(controls);
    };
    for (const [button, player] of [
      ["Next card", 1],
      ["Next card", 2],
      ["Next card", 1],
      ["Back", 1],
      ["Back", 2],
    ] as const) {
      await press(page, button);
      await expectInView(player);
    }
    await page.reload();
    await expectInView(1);
  });

  test("the name is whole, the arrows fit a finger, and the bricks show beside their card", async ({
    page,
  }) => {
    const box = (selector: string) =>
      page
        .locator(selector)
        .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    await page.goto("");
    await press(page, "Next");
    expect(await page.locator(".name").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    for (const { width, height } of await box(".arrow"))
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    const [[card], bricks] = [await box(".lesson"), await box('#field [href="#wall"]')];
    expect(bricks.map(({ bottom }) => bottom <= card.top)).toContain(true);
    expect(bricks.filter(({ bottom }) => bottom > card.top)).toEqual([]);
  });

  test("Puzzles opens at the current entry, and Help says how to win", async ({ page }) => {
    await page.goto("");
    await openPuzzle(page, 70);
    await press(page, "Puzzles");
    for (const name of ["70", "Close"])
      await expect(page.getByRole("button", { name, exact: true })).toBeInViewport({ ratio: 0.99 });
    await press(page, "Close");
    await press(page, "Help");
    await expect(page.locator("dialog")).toContainText(/You win by.*A pipe blocks/);
  });
});

test("a game of Colorville past the limits has its outcome, and says that it has no link", async ({
  page,
}) => {
  await page.goto("#colorville");
  for (const game of ["1000 2 1 AB B", `1 2 10001 AB ${"B ".repeat(10001)}`]) {
    await press(page, "Deal a game");
    await paste(page, game);
    await expect(news(page)).toContainText(
      "won after 1 cards. The game is not drawn and has no link",
    );
    await expect(page).toHaveURL(/#colorville$/);
  }
});
