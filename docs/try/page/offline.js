// The service worker. It keeps one release whole, and answers from it without the network.
//
// Each release has a folder of its own, so no page ever mixes two. A new one is fetched in the
// background and serves the next load. The one before stays, for tabs that are still open.

const RELEASE = "$release";
const FILES = $files;
const OURS = `hexpipes ${registration.scope} `;

async function keepRelease() {
  const cache = await caches.open(OURS + RELEASE);
  await cache.addAll(FILES.map((name) => `${RELEASE}/${name}`));
  await skipWaiting();
}

async function dropOldReleases() {
  const others = (await caches.keys()).filter((n) => n.startsWith(OURS) && n !== OURS + RELEASE);
  const whole = [];
  for (const name of others) {
    const isWhole = (await (await caches.open(name)).keys()).length > 0;
    if (isWhole) whole.push(name);
  }
  const previous = whole.pop();
  await Promise.all(others.filter((name) => name !== previous).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const path = new URL(request.url).pathname.slice(new URL(registration.scope).pathname.length);
  if (!["", "index.html"].includes(path)) return (await caches.match(request)) ?? fetch(request);
  const page = await caches.match(`${RELEASE}/page.txt`);
  if (!page) return fetch(request);
  return new Response(page.body, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

addEventListener("install", (event) => event.waitUntil(keepRelease()));
addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
