import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

/** A test fails if the page logs an error, or asks another host for anything. */
export const test = base.extend<{ breaksDownloads: boolean }>({
  breaksDownloads: [false, { option: true }],
  page: async ({ page, baseURL, breaksDownloads }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => {
      const isMeant = breaksDownloads && message.text().startsWith("Failed to load");
      if (message.type() === "error" && !isMeant) faults.push(message.text());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(baseURL ?? "")) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const path = (file: string) =>
  fileURLToPath(new URL(`../../../../${file}`, import.meta.url));

export const data = (file: string) => readFileSync(path(`testdata/${file}`), "utf8");

/** The samples of stored links, which never change. */
export const LINKS = data("links/version-1.txt").trim().split("\n");

export const news = (page: Page) => page.locator(".news:visible");

export const notice = (page: Page) => page.getByRole("alert");

export const title = (page: Page) => page.getByRole("heading", { level: 1 });

export const STORE = "flipull-progress";

/** The marks in the store. */
export async function marks(page: Page): Promise<string[]> {
  const stored = await page.evaluate((key) => localStorage.getItem(key), STORE);
  return Object.values(JSON.parse(stored ?? "{}").puzzles ?? {});
}

export const rung = (page: Page, step: number) =>
  page.getByRole("button", { name: new RegExp(`^Step ${step}:`) });

export const fact = (page: Page, name: string) =>
  page.locator(`.facts div:has(dt:text-is("${name}")) dd`);

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function openFile(page: Page, file: string): Promise<void> {
  await page.goto("#solve");
  await expect(page.locator("#editor")).toBeVisible();
  await page.locator("#chooser").setInputFiles(path(`testdata/${file}`));
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.locator("textarea:visible").fill(text);
  await press(page, "Read the text");
}

export async function drop(page: Page, ...files: [name: string, text: string][]): Promise<void> {
  await expect(page.locator("nav")).toBeVisible();
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, files);
}

/** Opens the puzzle of the book with this number, and closes its lesson. */
export async function openPuzzle(page: Page, number: number): Promise<void> {
  await press(page, "Puzzles");
  await page
    .locator(".entries button")
    .nth(number - 1)
    .click();
  await page.keyboard.press("Escape");
}

/** By the mouse. */
export async function fire(page: Page, ...steps: number[]): Promise<void> {
  for (const step of steps) await rung(page, step).click();
}

export async function winByHints(page: Page): Promise<void> {
  await expect(fact(page, "Par")).toHaveText(/\d/);
  const fires = Number(await fact(page, "Par").textContent());
  for (let left = fires; left > 0; left--) {
    await page.keyboard.press("h");
    await expect(news(page)).toContainText(`${left} more`);
    await page.keyboard.press("Space");
  }
  await expect(news(page)).toContainText("which is par");
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    ),
  ).toEqual([]);
}
