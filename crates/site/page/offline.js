// The service worker, which keeps one whole release of the site. scripts/build-site adds the release's name and its files.

/** @type {{name: string, files: string[]}} */
const RELEASE = { name: "", files: [] };

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other copies of the site may share this host. */
const OURS = `theorycraft ${scope.registration.scope} `;
const CACHE = OURS + RELEASE.name;

async function store() {
  const cache = await caches.open(CACHE);
  /** @param {string} file */
  const keep = async (file) => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file} is missing`);
    // Some hosts redirect index.html, and a browser shows no stored page that was redirected.
    await cache.put(file, new Response(response.body, { headers: response.headers }));
  };
  await Promise.all(RELEASE.files.map(keep));
}

/** A new release takes over only when no tab has the old one, so a page never mixes the two. */
async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function stored(request) {
  const isPage = request.url.split(/[?#]/)[0] === scope.registration.scope;
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(isPage ? "index.html" : request, options)) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(store()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("fetch", (event) => event.respondWith(stored(event.request)));
