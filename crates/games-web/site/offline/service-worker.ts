// Keeps one whole version of the site, so that it starts and solves with no network.
//
// The browser looks for a newer worker by itself. That one takes over only once its version is whole. Its
// files have other names, so an open tab still finds its own.

/** `pack.js` puts it first. */
declare const VERSION: {
  folder: string;
  files: { path: string; integrity: string }[];
  index: string;
};

const worker = self as unknown as ServiceWorkerGlobalScope;
const home = worker.registration.scope;
const cacheName = home + VERSION.folder;

async function missingFiles(): Promise<typeof VERSION.files> {
  const kept = (await (await caches.open(cacheName)).keys()).map(({ url }) => url);
  return VERSION.files.filter(({ path }) => !kept.includes(home + path));
}

async function fill(): Promise<void> {
  // Their digests keep a wrong answer from being stored for good.
  const request = ({ path, integrity }: (typeof VERSION.files)[number]) =>
    new Request(path, { integrity, cache: "no-cache" });
  await (await caches.open(cacheName)).addAll((await missingFiles()).map(request));
}

/** Any page of the same host may clear the caches. The server then has the only whole version. */
async function start(request: Request): Promise<Response> {
  const kept = () => new Response(VERSION.index, { headers: { "content-type": "text/html" } });
  const missing = await missingFiles().catch(() => VERSION.files);
  return missing.length === 0 ? kept() : fetch(request, { cache: "no-cache" }).catch(kept);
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

worker.addEventListener("install", (event) =>
  event.waitUntil(fill().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(home.length).replace(/[?#].*/, "");
  const isStart = event.request.mode === "navigate" && ["", "index.html"].includes(path);
  event.respondWith(isStart ? start(event.request) : file(event.request));
  if (path === `${VERSION.folder}/boot.js`) event.waitUntil(fill().then(dropOlderVersions));
});
