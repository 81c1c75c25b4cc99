// Keeps one whole version of the site, so that it starts and solves with no network.
//
// A new version may take over at once: its files have other names, and an open tab still finds its own.

/** `pack.js` puts it first. */
declare const VERSION: {
  folder: string;
  files: { path: string; integrity: string }[];
  index: string;
};

/** A start waits so long to hear of a new version. */
const PATIENCE_MS = 2000;

const worker = self as unknown as ServiceWorkerGlobalScope;
const home = worker.registration.scope;
const cacheName = home + VERSION.folder;

async function install(): Promise<void> {
  // Their digests keep a wrong answer from being stored for good.
  const request = ({ path, integrity }: (typeof VERSION.files)[number]) =>
    new Request(path, { integrity, cache: "no-cache" });
  await (await caches.open(cacheName)).addAll(VERSION.files.map(request));
  await worker.skipWaiting();
}

async function start(): Promise<Response> {
  const newest = fetch(home, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  const index = await newest.then((got) => (got.ok ? got.text() : undefined)).catch(() => {});
  return new Response(index ?? VERSION.index, { headers: { "content-type": "text/html" } });
}

async function file(request: Request): Promise<Response> {
  const kept = await caches
    .match(request, { ignoreSearch: true, ignoreVary: true })
    .catch(() => {});
  return kept ?? fetch(request);
}

/** For when a tab has started this version. If it is the only one, none needs an older. */
async function dropOlderVersions(): Promise<void> {
  if ((await worker.clients.matchAll({ includeUncontrolled: true })).length > 1) return;
  const isOurs = (name: string) => name.slice(0, -VERSION.folder.length) === home;
  const oldestFirst = (await caches.keys()).filter(isOurs);
  for (const name of oldestFirst.slice(0, oldestFirst.indexOf(cacheName)))
    await caches.delete(name);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(home.length).replace(/[?#].*/, "");
  const isStart = event.request.mode === "navigate" && ["", "index.html"].includes(path);
  event.respondWith(isStart ? start() : file(event.request));
  if (path === `${VERSION.folder}/boot.js`) event.waitUntil(dropOlderVersions());
});
