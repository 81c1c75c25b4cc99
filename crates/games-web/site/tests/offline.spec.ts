// No network, a new version on the server, and bad answers that the browser keeps.

import type { ServerResponse } from "node:http";
import type { Page } from "@playwright/test";
import { test } from "./server.js";
import { data, expect, fact, LINKS, news, notice, paste, press, winByHints } from "./support.js";

const cached404 = (response: ServerResponse) =>
  response.writeHead(404, { "cache-control": "max-age=3600" }).end();

const keptVersions = (page: Page) => page.evaluate(async () => (await caches.keys()).length);

async function solveSample(page: Page): Promise<void> {
  await page.getByRole("link", { name: "Solve" }).click();
  await paste(page, data("flipull/sample.in"));
  await expect(news(page)).toContainText("7 more fires win");
}

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test.beforeEach(async ({ page, server }) => {
    await page.goto(server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  });

  test("after one visit the page starts, plays and solves with no network", async ({
    page,
    context,
    server,
  }) => {
    const browser = await context.newCDPSession(page);
    const { errors, data: manifest } = await browser.send("Page.getAppManifest");
    expect([errors, JSON.parse(manifest ?? "").display]).toEqual([[], "standalone"]);
    await browser.send("Network.clearBrowserCache");
    server.stop();
    await page.close();
    const later = await context.newPage();
    await later.goto(server.url);
    await winByHints(later);
    await solveSample(later);
  });

  test("a server that does not answer delays a start only a little", async ({ page, server }) => {
    server.faults.set("", () => {});
    await page.reload();
    await winByHints(page);
  });

  test("an open tab keeps its version, and the next start has the new one", async ({
    page,
    context,
    server,
  }) => {
    server.update();
    const other = await context.newPage();
    await other.goto(server.url);
    await expect(other).toHaveTitle("Newer");
    await page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (registration.installing || registration.waiting)
        await new Promise((go) => setTimeout(go, 50));
    });
    await other.reload();
    await other.close();
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    server.stop();

    // A search that is cancelled takes its worker with it, so the next needs the scripts again.
    await page.getByRole("link", { name: "Solve" }).click();
    await paste(page, data("worst/unsolvable.in"));
    await press(page, "Cancel");
    await press(page, "Another board");
    await solveSample(page);
    await expect(page).toHaveTitle("Flipull");
    expect(await keptVersions(page)).toBe(2);
    await page.reload();
    await expect(page).toHaveTitle("Newer");
    await expect(news(page)).toContainText("7 more fires win");
    await expect.poll(() => keptVersions(page)).toBe(1);
  });
});

test("with no service worker, a tab whose version is gone loads the new one at its position", async ({
  page,
  server,
}) => {
  server.faults.set("solver_bg.wasm", () => {});
  await page.goto(`${server.url}#${LINKS[0]}`);
  await press(page, "Cancel");
  server.faults.clear();
  server.update();
  await press(page, "Try again");
  await expect(notice(page)).toContainText("new version");
  await expect(news(page)).not.toContainText("memory");
  await press(page, "Try again");
  await expect(page).toHaveTitle("Newer");
  await expect(fact(page, "Par")).toHaveText("7");
  await expect(fact(page, "Fires")).toHaveText("2");
});

for (const [file, cause] of [
  ["solver_bg.wasm", "the server answered 404"],
  ["worker.js", "a script of the solver"],
  ["wasm/solver.js", "a script of the solver"],
  ["field.css", "A style sheet could not be loaded: field.css"],
  ["screen.js", "A script of the game could not be loaded"],
] as const) {
  test(`Try again gets past a cached 404 for ${file}`, async ({ page, server }) => {
    server.faults.set(file, cached404);
    await page.goto(`${server.url}#${LINKS[0]}`);
    await expect(page.locator("main")).toContainText(cause);
    server.faults.clear();
    await press(page, "Try again");
    await expect(fact(page, "Par")).toHaveText("7");
  });
}

test("Try again gets past a request for the worker that hangs", async ({ page, server }) => {
  await new Promise<void>((isAsked) => {
    server.faults.set("worker.js", () => isAsked());
    page.goto(`${server.url}#${LINKS[0]}`);
  });
  server.faults.clear();
  await press(page, "Cancel");
  await press(page, "Try again");
  await expect(fact(page, "Par")).toHaveText("7", { timeout: 10_000 });
});

test("a win asks for the storage to last", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean(Object.assign(document, { title: "asked" }));
  });
  await page.goto("");
  await expect(fact(page, "Par")).toHaveText("2");
  await expect(page).toHaveTitle("Flipull");
  await winByHints(page);
  await expect(page).toHaveTitle("asked");
});
