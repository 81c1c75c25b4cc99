"use strict";
const PATIENCE_MS = 2000;
const worker = self;
const home = worker.registration.scope;
const cacheName = home + VERSION.folder;
async function install() {
    const request = ({ path, integrity }) => new Request(path, { integrity, cache: "no-cache" });
    await (await caches.open(cacheName)).addAll(VERSION.files.map(request));
    await worker.skipWaiting();
}
async function start() {
    const newest = fetch(home, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
    const index = await newest.then((got) => (got.ok ? got.text() : undefined)).catch(() => { });
    return new Response(index ?? VERSION.index, { headers: { "content-type": "text/html" } });
}
async function file(request) {
    const kept = await caches
        .match(request, { ignoreSearch: true, ignoreVary: true })
        .catch(() => { });
    return kept ?? fetch(request);
}
async function dropOlderVersions() {
    if ((await worker.clients.matchAll({ includeUncontrolled: true })).length > 1)
        return;
    const isOurs = (name) => name.slice(0, -VERSION.folder.length) === home;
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
    if (path === `${VERSION.folder}/boot.js`)
        event.waitUntil(dropOlderVersions());
});
