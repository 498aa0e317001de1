// Keeps one whole version of the static site, so that it works with no network. The export fills in the list.

const SITE = { version: "", files: [""] };

const keeper = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `tsl-sim ${keeper.registration.scope} `;
const NAME = PREFIX + SITE.version;

keeper.addEventListener("install", (event) => {
  const requests = SITE.files.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(NAME).then((cache) => cache.addAll(requests)));
});

// A new version waits for the old one's tabs to close, so no tab ever mixes the two.
keeper.addEventListener("activate", (event) => event.waitUntil(takeOver()));

keeper.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(kept(event.request));
});

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== NAME);
  await Promise.all(older.map((name) => caches.delete(name)));
  await keeper.clients.claim();
}

/** @param {Request} request */
async function kept(request) {
  const address = new URL(request.url);
  const path = address.pathname.replace(/\/$/, "/index.html");
  const found = await caches.match(address.origin + path, { cacheName: NAME });
  // A copy, since a browser will not open a page that a host once redirected to.
  return found ? new Response(found.body, found) : fetch(request);
}
