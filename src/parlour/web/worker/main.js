// The service worker. Its files are classic scripts that share their names,
// since Firefox and older Safaris run no modules in a worker.

const worker = /** @type {ServiceWorkerGlobalScope} */ (
  /** @type {unknown} */ (self)
);

worker.importScripts(
  `${PAGE.folder}worker/offline.js`,
  `${PAGE.folder}worker/alerts.js`,
);
