// Shows pushed notices. It caches nothing: a stale board would be worse than none.
addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const options = { body, tag, renotify: true, data: { path }, icon: "/static/img/icon-192.png" };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const url = new URL(event.notification.data.path, location.origin).href;
  event.waitUntil(clients.matchAll({ type: "window", includeUncontrolled: true }).then((windows) =>
    windows.find((open) => open.url === url)?.focus() ?? clients.openWindow(url)));
});
