// Keeps the offline page, and static files whose name holds a hash of their content. Nothing else is ever stored.
const SITE = {{ site|safe }};
const HASHED = /\.[0-9a-f]{12}\.\w+$/;

// A new release takes over at once, in open pages too, and clears what the last one kept.
addEventListener("install", (event) => {
  const requests = [SITE.offlinePage, ...SITE.offlineFiles].map((url) => new Request(url, { credentials: "omit" }));
  event.waitUntil(caches.open(SITE.cache).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) if (name !== SITE.cache) await caches.delete(name);
  // A page is then asked for while this worker is still waking.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") event.respondWith(page(event));
  else if (pathname.startsWith(SITE.static) && HASHED.test(pathname)) event.respondWith(staticFile(event));
});

// A full or broken store must not break the site.
const kept = (request) => caches.match(request, { cacheName: SITE.cache, ignoreVary: true }).catch(() => undefined);

async function page({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await kept(SITE.offlinePage)) ?? Response.error();
  }
}

async function staticFile(event) {
  const found = await kept(event.request);
  if (found) return found;
  const response = await fetch(event.request);
  if (response.status === 200) {
    const copy = response.clone();
    event.waitUntil(caches.open(SITE.cache).then((cache) => cache.put(event.request, copy)));
  }
  return response;
}

addEventListener("push", (event) => {
  const { title, body, url, lang, tag } = event.data.json();
  const options = { body, lang, tag, renotify: true, icon: SITE.icon, badge: SITE.badge, data: url };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, location.origin).href));
});

// A window that shows another page is left alone: it may be in the middle of a game.
async function show(url) {
  const open = (await clients.matchAll({ type: "window" })).find((client) => client.url === url);
  await (open ? open.focus() : clients.openWindow(url));
}
