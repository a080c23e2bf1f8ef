// Keeps the site working with no network.
//
// The files of a release are in a folder named after their hash, so they never change and a page never mixes two
// releases. A new release takes over as soon as all of it is stored. The old ones stay until no tab can be using them.

import { lessonFilesIn } from "../../wasm/src/lesson/listing";

declare const self: ServiceWorkerGlobalScope;
/** Filled in by the build. `files` are relative to the site, and `page` is the text of index.html. */
declare const RELEASE: { readonly folder: string; readonly page: string; readonly files: string[] };

/** Several copies of the site may share one origin, and so its caches. */
const cachePrefix = `irpad ${self.registration.scope} `;
const cacheName = cachePrefix + RELEASE.folder;

/** How long a slow network gets before the stored copy of a file outside the release is used. */
const patienceMs = 3000;

/** The host's own lessons, as they are listed now. The site works without them, so a failure is passed over. */
async function storeLessons(): Promise<void> {
  const cache = await caches.open(cacheName);
  const keep = (file: string) => cache.add(new Request(`lessons/${encodeURIComponent(file)}`, { cache: "no-cache" }));
  await keep("index.txt").catch(() => {});
  const index = (await (await cache.match("lessons/index.txt"))?.text()) ?? "";
  await Promise.allSettled(lessonFilesIn(index).map(keep));
}

async function store(): Promise<void> {
  await Promise.all([(await caches.open(cacheName)).addAll(RELEASE.files), storeLessons()]);
  await self.skipWaiting();
}

async function dropOldReleases(): Promise<void> {
  const clients = await self.clients.matchAll({ includeUncontrolled: true });
  const tabs = clients.filter(({ url }) => url.startsWith(self.registration.scope));
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  const old = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** For what the site's host may add to or edit, such as lessons. */
async function fetchOrRecall(event: FetchEvent): Promise<Response> {
  const cache = await caches.open(cacheName);
  const stored = await cache.match(event.request);
  const fresh = fetch(event.request).then((response) => {
    if (response.ok) event.waitUntil(cache.put(event.request, response.clone()));
    return response;
  });
  if (!stored) return fresh;
  event.waitUntil(fresh.catch(() => {}));
  return Promise.race([fresh.catch(() => stored), new Promise<Response>((use) => setTimeout(use, patienceMs, stored))]);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// A page says which release it is, and hears whether that is still the latest.
self.addEventListener("message", (event) => {
  event.source?.postMessage({ isLatest: event.data === RELEASE.folder });
  if (event.data === RELEASE.folder) event.waitUntil(Promise.all([dropOldReleases(), storeLessons()]));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  const path = new URL(request.url).pathname.slice(new URL(self.registration.scope).pathname.length);
  if (request.mode === "navigate") {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    if (path === "" || path === "index.html") event.respondWith(new Response(RELEASE.page, { headers }));
  } else if (path.startsWith("release-")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  } else if (path.startsWith("lessons/")) {
    event.respondWith(fetchOrRecall(event));
  }
});
