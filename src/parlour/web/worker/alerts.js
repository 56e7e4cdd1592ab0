// Showing the server's alerts, and opening a table when one is tapped.

/** @typedef {{title: string, body: string, code: string, player: number}} Alert */

/** @param {Alert} alert */
async function showAlert({ title, body, code, player }) {
  const { registration } = worker;
  // Safari does not replace an alert that has the same tag.
  for (const old of await registration.getNotifications({ tag: code })) {
    old.close();
  }
  const options = {
    body,
    tag: code,
    renotify: true,
    icon: `${PAGE.folder}icons/icon-192.png`,
    badge: `${PAGE.folder}icons/badge-96.png`,
    data: `${registration.scope}#alert/${player}/${code}`,
  };
  await registration.showNotification(title, options);
}

/** Show an address in an open tab, or in a new one. @param {string} address */
async function openAddress(address) {
  // The tab that was used last comes first.
  const [tab] = await worker.clients.matchAll({ type: "window" });
  const moved = await tab?.navigate(address).catch(() => null);
  await (moved ? moved.focus() : worker.clients.openWindow(address));
}

// A browser ends the subscription of a worker that takes a push in silence.
worker.addEventListener("push", (event) =>
  event.waitUntil(showAlert(event.data?.json())),
);

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openAddress(event.notification.data));
});
