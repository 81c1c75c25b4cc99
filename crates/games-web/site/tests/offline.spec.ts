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

/** Has the browser look for a newer worker, and waits until that has taken over or failed. */
const takeUpdate = (page: Page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (
      registration.installing ||
      registration.waiting ||
      registration.active?.state !== "activated"
    )
      await new Promise((go) => setTimeout(go, 50));
  });

/** The files in the caches, of all versions. */
const keptFiles = (page: Page) =>
  page.evaluate(async () => {
    const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(lists)).flat().length;
  });

async function forgetHttpCache(page: Page): Promise<void> {
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

test.describe("with the service worker of an earlier release", () => {
  test.use({ serviceWorkers: "allow" });

  test("a visitor gets the new version, and its worker", async ({ page, server }) => {
    server.downgrade();
    await page.goto(server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    server.update();
    await page.reload();
    await expect(page).toHaveTitle("Newer");
    await takeUpdate(page);
    server.faults.set("", (response) => response.end("Index of /"));
    await page.reload();
    await expect(page).toHaveTitle("Newer");
  });
});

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

  for (const [what, file, answer] of [
    ["the server hangs", "", () => {}],
    ["an update hangs", ".wasm", () => {}],
    ["an update lacks a file", "main.js", cached404],
    [
      "the site has moved",
      "",
      (to: ServerResponse) => to.writeHead(301, { location: "/moved/" }).end(),
    ],
    ["the folder gives a listing", "", (to: ServerResponse) => to.end("Index of /")],
  ] as const) {
    test(`the kept version starts if ${what}`, async ({ page, server }) => {
      server.update();
      server.faults.set(file, answer);
      await forgetHttpCache(page);
      await page.evaluate(
        () => void navigator.serviceWorker.ready.then((it) => it.update()).catch(() => {}),
      );
      for (const _ of [1, 2]) {
        await page.reload();
        await winByHints(page);
        await press(page, "Next puzzle");
      }
      await expect(page).toHaveTitle("Flipull");
    });
  }

  for (const isUpdated of [false, true]) {
    test(`one visit fills cleared caches again${isUpdated ? ", with a newer version" : ""}`, async ({
      page,
      server,
    }) => {
      const whole = await keptFiles(page);
      await page.evaluate(async () =>
        Promise.all((await caches.keys()).map((name) => caches.delete(name))),
      );
      if (isUpdated) server.update();
      await forgetHttpCache(page);
      await page.reload();
      await expect(fact(page, "Par")).toHaveText("2");
      await expect.poll(() => keptFiles(page)).toBe(whole);
      if (isUpdated) await takeUpdate(page);
      await forgetHttpCache(page);
      server.stop();
      await page.reload();
      await winByHints(page);
      await expect(page).toHaveTitle(isUpdated ? "Newer" : "Flipull");
    });
  }

  test("an open tab keeps its version, and the next start has the new one", async ({
    page,
    context,
    server,
  }) => {
    server.update();
    await takeUpdate(page);
    const other = await context.newPage();
    await other.goto(server.url);
    await expect(other).toHaveTitle("Newer");
    await other.close();
    await forgetHttpCache(page);
    server.stop();

    // A search that is cancelled takes its worker with it, so the next needs the scripts again.
    await page.getByRole("link", { name: "Solve" }).click();
    await paste(page, data("worst/unsolvable.in"));
    await press(page, "Cancel");
    await press(page, "Edit");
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
  ["boot.js", "boot.js could not be loaded"],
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

test("the first win asks for the storage to last, and no later one", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean(Object.assign(document, { title: "asked" }));
  });
  await page.goto("");
  await expect(fact(page, "Par")).toHaveText("2");
  await expect(page).toHaveTitle("Flipull");
  await winByHints(page);
  await expect(page).toHaveTitle("asked");
  await page.goto("");
  await winByHints(page);
  await expect(page).toHaveTitle("Flipull");
});
