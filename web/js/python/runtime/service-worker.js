// Published as sw.js. Each build has a cache of its own, which is whole before the build is used,
// and which stays while a page of that build may be open.

// The build fills this in. It carries the page itself, so the two can never be of different builds.
/** @type {{id: string, page: string, files: string[]}} */
const BUILD = JSON.parse("build:contents");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
// Other sites on this origin share the cache storage. A space cannot be part of a longer scope.
const PREFIX = `citizens-agent ${SCOPE} `;
const CACHE = PREFIX + BUILD.id;
const HASHED = /^(app|runtime|python)-[0-9a-f]{12}\//;

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  if (event.data === "build") event.ports[0]?.postMessage(BUILD.id);
  if (event.data === "take-over") event.waitUntil(dropOldCaches().then(() => worker.skipWaiting()));
});

worker.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  const path = url.slice(SCOPE.length).replace(/[?#].*/, "");
  if (mode === "navigate" && (path === "" || path === "index.html")) {
    event.respondWith(new Response(BUILD.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (HASHED.test(path) || BUILD.files.includes(path)) {
    event.respondWith(find(path).then((kept) => kept ?? fetchAndKeep(event.request)));
  }
});

/** The packs of the citizen's own case are stored only once they are used. @param {Request} request */
async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.ok && /\/chat[\w-]*\.pack$/.test(request.url)) {
    const copy = response.clone();
    caches
      .open(CACHE)
      .then((cache) => cache.put(request, copy))
      .catch(() => {});
  }
  return response;
}

/** Fails unless every file arrives. What did arrive is kept for the next try. */
async function store() {
  const cache = await caches.open(CACHE);
  const queue = [...BUILD.files];
  // A few at a time, so that what the reader asks for meanwhile is not stuck behind them.
  const downloads = Array.from({ length: 3 }, async () => {
    for (let path = queue.pop(); path; path = queue.pop()) {
      const hashed = HASHED.test(path);
      const kept = hashed && (await find(path));
      const request = new Request(SCOPE + path, { cache: hashed ? "default" : "no-cache" });
      await (kept ? cache.put(request, kept) : cache.add(request));
    }
  });
  await Promise.all(downloads);
}

/** A file from this build's cache, or else from another's. @param {string} path */
async function find(path) {
  /** @param {string} cacheName */
  const within = (cacheName) => caches.match(SCOPE + path, { cacheName, ignoreVary: true });
  let found = await within(CACHE);
  for (const name of found ? [] : await otherCaches()) found ??= await within(name);
  return found;
}

async function otherCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

/** Drop the other builds' files, if the only open page is the one of this build that has just spoken. */
async function dropOldCaches() {
  const others = await otherCaches(); // first, so that a build whose download starts meanwhile is not among them
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (installing || waiting || pages.filter((page) => page.url.startsWith(SCOPE)).length > 1) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}
