// Keeping the page on this device.

/** Have the service worker keep the page, where the browser allows one. */
export function startWorker() {
  // After a failure, such as a lost network, the next visit tries again.
  navigator.serviceWorker?.register("worker.js").catch(() => {});
}
