import { readFileSync } from "node:fs";
import {
  data,
  drop,
  expect,
  LINKS,
  news,
  notice,
  openFile,
  paste,
  press,
  rung,
  test,
} from "./support.js";

test("a board is copied by taps and keys", async ({ page }) => {
  await page.goto("#solve");
  const cell = (column: number, row: number) =>
    page.getByRole("button", { name: `Column ${column}, row ${row}:` });
  await cell(1, 4).click();
  await page.keyboard.type("#o");
  await press(page, "Solve this board");
  await expect(news(page)).toContainText("floats");
  for (const [row, letters] of ["#tox", "toox", "#ox"].entries()) {
    await cell(1, row + 1).click();
    await page.keyboard.type(letters);
  }
  await page.getByLabel("Hand").selectOption("cross");
  await press(page, "Solve this board");
  await expect(news(page)).toHaveText("Fire down column 4 (step 11): 7 more fires win.");

  await press(page, "Edit");
  await page.locator(".brushes").getByLabel("pipe").click();
  await cell(7, 10).click();
  await page.locator(".brushes").getByLabel("wildcard").click();
  await cell(1, 1).click();
  await press(page, "Solve this board");
  await expect(rung(page, 10)).toHaveAccessibleName("Step 10: no fire");
  await expect(page.locator('#solve use[href="#wildcard"]')).toHaveCount(1);
});

test("the optimum is stepped through, left, and saved", async ({ page }) => {
  await openFile(page, "untidy/flipull-utf16-powershell.in");
  await expect(rung(page, 2)).toHaveAccessibleName(/wins in 8, 1 fire longer/);
  await expect(rung(page, 9).locator(".badge")).toHaveText("7");
  for (let left = 7; left > 0; left--) {
    await expect(news(page)).toContainText(`${left} more`);
    await press(page, "Best fire");
  }
  await expect(news(page)).toHaveText("The puzzle is won.");
  await page.getByRole("button", { name: /^Fire 2,/ }).click();
  await expect(news(page)).toContainText("5 more");
  const download = page.waitForEvent("download");
  await press(page, "Save as SVG");
  expect(readFileSync(await (await download).path(), "utf8")).toContain(
    "Won in 7 fires, the fewest possible.",
  );

  await press(page, "Restart");
  for (const step of [8, 4, 1, 9]) await rung(page, step).click();
  await expect(news(page)).toContainText("The game is lost");
});

test("hard.in has the native counts", async ({ page }) => {
  await openFile(page, "flipull/hard.in");
  const lines = data("flipull/hard.ans").split("\n");
  for (let index = 0; index < 50; index++) {
    await page.getByLabel("Case").selectOption({ index });
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(
      lines[4 * index]?.split(" ")[2] ?? "",
    );
    await expect(page.locator(".optimum")).toHaveText(`The optimum: ${lines[4 * index + 1]} fires`);
  }
});

test("a stage is solved in frames", async ({ page }) => {
  const [head, ...rows] = data("stages/normal-mode/expected.tsv")
    .split("\n")
    .map((line) => line.split("\t"));
  const frames = rows.find(([name]) => name?.startsWith("normal-12"))?.[
    head?.indexOf("fewest_frames") ?? 0
  ];
  await openFile(page, "stages/normal-mode/normal-12.in");
  await page.getByLabel("Fewest").selectOption("frames");
  await expect(page.locator(".optimum")).toContainText(`${frames} frames`);
  await expect(page.locator(".badge.best").first()).toHaveText(frames ?? "");
});

test("rows are dropped, and their terms are changed", async ({ page }) => {
  await page.goto("");
  await expect(news(page)).toContainText("Click a step");
  await drop(page, ["mine.txt", "#O\n#OX\nTOOX\n#TOX\n"], ["other.txt", ""]);
  await expect(news(page)).toContainText("Check the ceiling, the hand and the target");
  await expect(notice(page)).toContainText("one file at a time: mine.txt");
  await press(page, "Solve this board");
  await page.getByRole("combobox", { name: "Hand" }).selectOption("triangle");
  await expect(page.locator(".banner")).toHaveText("Lost");
  await rung(page, 1).click();
  await expect(news(page)).toContainText("Not from here: your triangle would hit a cross first");
});

test("a fault is told as the command tells it", async ({ page }) => {
  await page.goto("#solve");
  await paste(page, data("flipull/sample.in").replace("OXOX", "0X0X"));
  await expect(notice(page)).toContainText(
    "The pasted text, line 5, case 1: `0` is not a block; the letter O was probably meant",
  );
  await paste(page, data("colorville/sample.in"));
  await expect(notice(page)).toContainText("Colorville");
});

test("names stay text", async ({ page }) => {
  const name = "<img/src=x/onerror=alert(1)>";
  await page.goto("#solve");
  await paste(page, data("flipull/sample.in").replace("First", name));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await page.goto(`#${LINKS[2]}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("a <b> & é");
  await expect(page.locator("img, b")).toHaveCount(0);
});

test("a long search shows its progress, and can be cancelled", async ({ page }) => {
  await openFile(page, "worst/unsolvable.in");
  await expect(page.locator("#search")).toContainText(/[1-9]\S* positions/);
  await press(page, "Cancel");
  await expect(news(page)).toHaveText("No answer: you cancelled the search.");
  await press(page, "Try again");
  await page.keyboard.press("ArrowUp");
  await expect(rung(page, 2)).toHaveAttribute("aria-current", "true");
  await expect(news(page)).toHaveText("The game is lost: nothing wins from here.");
  await expect(page.getByRole("button", { name: "Cancel" })).toHaveCount(0);
  await openFile(page, "flipull/sample.in");
  await expect(news(page)).toContainText("7 more");
});
