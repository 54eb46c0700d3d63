// Keeps a static site for use without a network. `version` and `kept` are written above.
const prefix = `scythe ${registration.scope} `;

addEventListener("install", (event) => {
  const fresh = kept.map((address) => new Request(address, { cache: "no-cache" }));
  event.waitUntil(caches.open(prefix + version).then((cache) => cache.addAll(fresh)));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== prefix + version;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

addEventListener("fetch", (event) => {
  const stored = caches.match(event.request, { cacheName: prefix + version, ignoreSearch: true });
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});
