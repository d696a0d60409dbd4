// The service worker: shows pushes, opens their tables, and has a page for when there is no network.
// It stores that page and its two files, and nothing else. `SITE` comes from games/web/push/app.py.
"use strict";

const CACHE = `offline-${SITE.version}`;

self.addEventListener("install", (event) => {
  const files = [SITE.offline, ...SITE.offlineFiles];
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(files)).then(() => skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  // The browser then fetches a page while it wakes this worker, and not after.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

// Forms, streams and everything else go straight to the network.
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOr(event, SITE.offline));
  else if (SITE.offlineFiles.includes(path)) event.respondWith(fetchOr(event, path));
});

async function fetchOr(event, stored) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(stored, { ignoreVary: true })) ?? Response.error();
  }
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data)));

// Every push shows something, even one that cannot be read: Safari ends a subscription whose pushes do not.
async function show(payload) {
  let message;
  try {
    message = payload.json();
  } catch {
    message = null;
  }
  const { title = "Kingpost", body = "There is news at your tables.", navigate = "/", tag = "news", lang, data } = message?.notification ?? {};
  await registration.showNotification(title, {
    body, tag, lang, icon: SITE.icon, badge: SITE.badge, renotify: true, data: { ...data, navigate },
  });
  if (message?.app_badge !== undefined) await subscriptions.showCount(message.app_badge);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data?.navigate ?? "/", location.origin).href));
});

// A window that is already there is loaded again, so that it never shows an old board.
async function openPage(url) {
  const windows = await clients.matchAll({ type: "window" });
  const there = windows.find((client) => client.url.split(/[?#]/)[0] === url);
  const loaded = there && (await Promise.allSettled([there.focus(), there.navigate(url)]))[1].value;
  if (!loaded) await clients.openWindow(url);
}

self.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(subscriptions.ask("state").then((state) => state.endpoint && subscriptions.renew(registration, state)));
});
