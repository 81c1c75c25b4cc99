// The editor and the answer have one board, and one set of terms.

import { readFileSync } from "node:fs";
import { data, expect, fire, news, notice, openFile, paste, press, test } from "./support.js";

test("a stage keeps its limit on fires through the editor and its link", async ({ page }) => {
  await openFile(page, "stages/fire-limit/limit-02.in");
  await expect(page.locator("#solve")).toBeVisible();
  await page.reload();
  await press(page, "Edit");
  await page.reload();
  await expect(page.getByLabel("Limit on fires")).not.toHaveValue("");
  await press(page, "Solve this board");
  await page.getByLabel("Fewest").selectOption("frames");
  await expect(news(page)).toContainText("(step 10): 1211 more frames win");
});

test("terms come back to the editor, and pasted rows keep the hand and the target", async ({
  page,
}) => {
  await page.goto("#solve");
  await page.getByRole("button", { name: "Column 1, row 1:" }).click();
  await press(page, "Solve this board");
  await page.getByRole("combobox", { name: "Hand" }).selectOption("cross");
  await page.getByLabel("Target").fill("5");
  await page.getByLabel("Limit on fires").fill("9");
  await press(page, "Edit");
  await expect(page.getByLabel("Target")).toHaveValue("5");
  await expect(page.getByLabel("Limit on fires")).toHaveValue("9");
  await paste(page, "#O\n#OX\nTOOX\n#TOX");
  await press(page, "Solve this board");
  await expect(page.getByRole("combobox", { name: "Hand" })).toHaveValue("3");
  await page.reload();
  await expect(page.locator(".goal")).toHaveText("Leave at most 5 blocks and no legal fire.");
});

test("a screen that is pasted over a stage, and not yet read, is what gets solved", async ({
  page,
}) => {
  await openFile(page, "stages/fire-limit/limit-02.in");
  for (const fires of [1, 2]) {
    await expect(news(page)).toContainText("more fires win");
    await press(page, "Best fire");
    await expect(page.locator(".steps .is-played")).toHaveCount(fires);
  }
  await press(page, "Edit");
  await page.locator("textarea").fill("wwww www ww w . . . . #O #OX TOOX #TOX");
  await press(page, "Solve this board");
  await expect(news(page)).toContainText("The rows are in. Check the hand and the target");
  await page.getByLabel("Hand").selectOption("cross");
  await press(page, "Solve this board");
  await expect(news(page)).toHaveText("Fire down column 4 (step 11): 7 more fires win.");
});

test("a step is fired from right after a target is typed", async ({ page }) => {
  await openFile(page, "flipull/sample.in");
  await page.getByLabel("Target").fill("5");
  await fire(page, 8);
  await expect(page.locator(".steps .is-played")).toHaveCount(1);
  await expect(page.locator(".goal")).toHaveText("Leave at most 5 blocks.");
});

test("the editor warns of a lane through a wall", async ({ page }) => {
  await page.goto("#solve");
  await paste(page, data("faults/stage-through-wall.in"));
  await press(page, "Edit");
  await expect(news(page)).toContainText("step 12 is taken to fall through the wall");
  await press(page, "Solve this board");
  await expect(notice(page)).toContainText("step 12 is taken to fall through the wall");
});

test("pasted rows stand under the ceiling that is shown", async ({ page }) => {
  await page.goto("#solve");
  await page.getByLabel("Hand").selectOption("cross");
  await press(page, "pipe");
  await page.getByRole("button", { name: "Column 4, row 11:" }).click();
  await paste(page, "#O\n#OX\nTOOX\n#TOX");
  await press(page, "Solve this board");
  await expect(news(page)).toHaveText(/^(Fire along row 3|The game is lost)/);
  await press(page, "Edit");
  await paste(page, "wwww www ww w . . . . #O #OX TOOX #TOX");
  await press(page, "Solve this board");
  await expect(news(page)).toHaveText("Fire down column 4 (step 11): 7 more fires win.");
});

test("a contest case is edited where it stands, with its lanes and its file", async ({ page }) => {
  await openFile(page, "flipull/sample.in");
  await fire(page, 8, 9);
  await press(page, "Edit");
  await press(page, "wall");
  await page.getByRole("button", { name: "Column 1, row 8:" }).click();
  await expect(news(page)).toContainText("A contest case keeps its lanes");
  await page.getByLabel("Case").selectOption({ index: 0 });
  await fire(page, 8, 9);
  await press(page, "Edit");
  await page.reload();
  await press(page, "Solve this board");
  await expect(news(page)).toContainText("5 more fires win");
  await expect(page.locator(".goal")).toHaveText("Leave at most 3 blocks.");
});

for (const hasTouch of [false, true]) {
  test.describe(hasTouch ? "by touch" : "by mouse", () => {
    test.use({ hasTouch, viewport: { width: 360, height: 640 } });
    const how = hasTouch ? "tap" : "click";

    test("a refused number stops the press that follows it", async ({ page }) => {
      await page.goto("#solve");
      await paste(page, "XO OX");
      const solve = page.getByRole("button", { name: "Solve this board" });
      await page.getByLabel("Limit on fires").fill("9");
      for (const [label, typed, kept] of [
        ["Target", "40", "3"],
        ["Limit on fires", "7-", "9"],
      ] as const) {
        await page.getByLabel(label).fill(typed);
        await solve[how]();
        await expect(notice(page)).toContainText(`It stays ${kept}.`);
        await expect(page.locator("#editor").getByLabel(label)).toHaveValue(kept);
      }
      await page.getByLabel("Target").fill("2");
      await page.getByLabel("A win also leaves")[how]();
      await solve[how]();
      await expect(page.locator(".goal")).toHaveText("Leave at most 2 blocks, within 9 fires.");
    });

    test("a picture is saved right after a target is typed", async ({ page }) => {
      await openFile(page, "flipull/sample.in");
      await expect(page.locator(".steps")).toBeVisible();
      await page.getByLabel("Target").fill("5");
      const download = page.waitForEvent("download");
      await page.getByRole("button", { name: "Save as SVG" })[how]();
      expect(readFileSync(await (await download).path(), "utf8")).toContain("Won in 5 fires");
    });
  });
}
