// Play's controls, Back, Forward and reload in any order. A puzzle's fires change only by a press that is meant to
// change them, and a reload changes neither the undo list nor the mark that a win earns.

import type { Page } from "@playwright/test";
import { expect, fact, press, test, title } from "./support.js";

const PRESSES = 120;
/** It presses on until it has come back to a game in progress so many times. */
const RETURNS = 3;

/** Seeded draws from 0 to `count - 1`. */
function dice(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 256) % count;
  };
}

/** A button that only looks disabled is pressed too. */
const push = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click({ force: true });

async function throughSheet(page: Page, sheet: string, then: () => Promise<unknown>) {
  await press(page, sheet);
  await then();
}

interface Press {
  /** `moves` may change the fires. `opens` starts a solved puzzle anew. */
  sort: "moves" | "opens" | "keeps";
  make(page: Page, roll: (count: number) => number): Promise<unknown>;
}

const fire: Press = {
  sort: "moves",
  make: async (page, roll) => {
    const legal = await page.getByRole("button", { name: /removes/ }).all();
    await legal[roll(legal.length || 1)]?.click({ force: true });
  },
};
const button = (sort: Press["sort"], name: string): Press => ({
  sort,
  make: (page) => push(page, name),
});
const back: Press = { sort: "keeps", make: (page) => page.goBack() };

/** Each position that Undo and then Redo lead through, with its stored move, which tells if a win earns a mark. It ends where it began. */
const walk = (page: Page) =>
  page.evaluate(() => {
    const positions: string[] = [];
    const press = (key: string) => {
      const button = document.querySelector(`[aria-keyshortcuts="${key}"][aria-disabled="false"]`);
      if (!button) return false;
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      const board = document.querySelector("#field > svg")?.getAttribute("aria-label");
      const moves = new URLSearchParams(localStorage.getItem("flipull-game last") ?? "");
      positions.push(`${board} ${moves.get("moves")?.split(" ")[Number(moves.get("at"))]}`);
      return true;
    };
    let [undone, redone] = [0, 0];
    while (press("u")) undone++;
    while (press("y")) redone++;
    while (redone-- > undone) press("u");
    return positions;
  });

const ALL: Record<string, Press> = {
  fire,
  "fire again": fire,
  "fire once more": fire,
  back,
  "back again": back,
  undo: button("moves", "Undo"),
  redo: button("moves", "Redo"),
  restart: button("moves", "Restart"),
  hint: button("keeps", "Hint"),
  winnable: button("keeps", "Can it still be won?"),
  next: button("opens", "Next"),
  previous: button("opens", "Previous puzzle"),
  solution: {
    sort: "moves",
    make: async (page) => {
      await press(page, "Show the solution");
      await throughSheet(page, "Help", () => press(page, "Close"));
    },
  },
  help: { sort: "keeps", make: (page) => throughSheet(page, "Help", () => page.goBack()) },
  close: {
    sort: "keeps",
    make: (page) => throughSheet(page, "Puzzles", () => press(page, "Close")),
  },
  entry: {
    sort: "opens",
    make: (page, roll) =>
      throughSheet(page, "Puzzles", () =>
        page
          .locator(".entries button")
          .nth([23, 24, 25, 72, 73][roll(5)] ?? 0)
          .click(),
      ),
  },
  tab: { sort: "keeps", make: (page) => page.getByRole("link", { name: "Colorville" }).click() },
  forward: { sort: "keeps", make: (page) => page.goForward() },
  reload: {
    sort: "keeps",
    make: async (page) => {
      const before = await walk(page);
      await page.reload();
      await expect(fact(page, "Fires")).toBeVisible();
      expect(await walk(page)).toEqual(before);
    },
  },
  "open again": { sort: "keeps", make: (page) => page.goto("") },
};

/** Comes back to a puzzle from wherever a press has led, and tells which it is, and how it stands. */
async function look(page: Page) {
  if (page.url() === "about:blank") await page.goForward();
  await expect(page.locator("nav")).toBeAttached();
  if (await page.locator("dialog").count()) await press(page, "Close");
  await page.getByRole("link", { name: "Play" }).click();
  await expect(fact(page, "Fires")).toBeVisible();
  const link = await page.evaluate(() => localStorage.getItem("flipull-game last") ?? "");
  const board = await page.locator("#field > svg").getAttribute("aria-label");
  return {
    puzzle: `${await title(page).textContent()} ${new URLSearchParams(link).get("seed")}`,
    position: `${await fact(page, "Fires").textContent()} fires. ${board}`,
    isWon: (await page.locator(".banner.won").count()) > 0,
  };
}

test.use({ contextOptions: { reducedMotion: "reduce" }, breaksDownloads: true });

for (const seed of [1, 2, 3]) {
  test(`no press loses a game, on seed ${seed}`, async ({ page }) => {
    test.slow();
    const [roll, made] = [dice(seed), [] as string[]];
    await page.goto("");
    let last = await look(page);
    const seen = new Map([[last.puzzle, last]]);
    let returns = 0;
    while (made.length < PRESSES || returns < RETURNS) {
      const [name, { sort, make }] = Object.entries(ALL)[roll(Object.keys(ALL).length)] ?? [
        "",
        fire,
      ];
      made.push(name);
      await make(page, roll);
      const now = await look(page);
      const [before, isSame] = [seen.get(now.puzzle), now.puzzle === last.puzzle];
      // A won endless game is not kept once another has been asked for.
      const mayBeOver =
        before?.isWon && !isSame && (sort === "opens" || /endless/.test(now.puzzle));
      if (sort === "moves") expect(now.puzzle, `${made}`).toBe(last.puzzle);
      else if (!before) expect(now.position, `${made}`).toMatch(/^0 fires/);
      else if (!mayBeOver) expect(now.position, `${made}`).toBe(before.position);
      if (!isSame && before && !before.position.startsWith("0")) returns++;
      seen.set(now.puzzle, now);
      last = now;
    }
  });
}
