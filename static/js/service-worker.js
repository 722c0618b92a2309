// Shows pushed notices. It caches nothing: a stale board would be worse than none.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (event) => {
  if (!event.data) return;
  const { title, body, path, tag, icon = "/static/img/icon-192.png" } = event.data.json();
  const options = { body, tag, renotify: true, data: { path }, icon };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const url = new URL(event.notification.data.path, location.origin).href;
  const windows = worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(
    windows.then((all) => all.find((open) => open.url === url)?.focus() ?? worker.clients.openWindow(url)),
  );
});
