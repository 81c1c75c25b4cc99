import { data, expect, news, paste, press, test } from "./support.js";

test("a pasted game is stepped through, and watched to its end", async ({ page }) => {
  await page.goto("#colorville");
  await paste(page, data("colorville/sample.in"));
  await page.getByLabel("Case").selectOption({ index: 1 });
  await expect(page.locator(".track li")).toHaveCount(7);
  await press(page, "Next card");
  await press(page, "Next card");
  await expect(page.locator(".track li").nth(5).locator(".piece")).toHaveAccessibleName("player 2");
  await expect(page.locator(".track .square")).toHaveText(["1", "2", "3", "4", "5", "6"]);
  await page.reload();
  await expect(news(page)).toHaveText("2. Player 2 draws YY, moves from the start to 5.");
  await press(page, "Watch");
  await expect(news(page)).toContainText("Player 2 won after 4 cards.");
  await press(page, "Back");
  await expect(news(page)).toContainText("3. Player 1");
});

test("a game is dealt, and one too big to draw still has its outcome", async ({ page }) => {
  await page.goto("#colorville");
  await expect(page).toHaveURL(/game=/);
  const first = page.url();
  await press(page, "Deal a game");
  await expect(page).not.toHaveURL(first);
  await paste(page, `1 3000 1 ${"A".repeat(3000)} B`);
  await expect(news(page)).toContainText("Player 1 won after 1 cards. The game is not drawn");
});
