// A puzzle keeps its terms between the editor and the answer.

import { data, expect, news, notice, openFile, paste, press, test } from "./support.js";

test("a stage keeps its limit on fires through the editor and its link", async ({ page }) => {
  await openFile(page, "stages/fire-limit/limit-02.in");
  await expect(page.locator("#solve")).toBeVisible();
  await page.reload();
  await press(page, "Another board");
  await page.reload();
  await expect(page.getByLabel("Limit on fires")).not.toHaveValue("");
  await press(page, "Solve this board");
  await page.getByLabel("Fewest").selectOption("frames");
  await expect(news(page)).toContainText("(step 10): 1211 more frames win");
});

test("terms that are set on the answer come back to the editor, and hold for pasted rows", async ({
  page,
}) => {
  await page.goto("#solve");
  await page.getByRole("button", { name: "Column 1, row 1:" }).click();
  await press(page, "Solve this board");
  await page.getByRole("combobox", { name: "Hand" }).selectOption("cross");
  await page.getByLabel("Target").fill("5");
  await page.getByLabel("Limit on fires").fill("9");
  await press(page, "Another board");
  await expect(page.getByLabel("Target")).toHaveValue("5");
  await paste(page, "#O\n#OX\nTOOX\n#TOX");
  await expect(notice(page)).toContainText("the cross block in hand, a target of 5");
  await page.reload();
  await expect(page.locator(".goal")).toHaveText(
    "Leave at most 5 blocks and no legal fire, within 9 fires.",
  );
});

test("the editor warns of a lane through a wall", async ({ page }) => {
  await page.goto("#solve");
  await paste(page, data("faults/stage-through-wall.in"));
  await press(page, "Another board");
  await expect(news(page)).toContainText("step 12 is taken to fall through the wall");
  await press(page, "Solve this board");
  await expect(notice(page)).toContainText("step 12 is taken to fall through the wall");
});
