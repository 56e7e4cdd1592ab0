// The service worker. Its files are classic scripts that share their names,
// since Firefox and older Safaris run no modules in a worker.

// biome-ignore lint/correctness/noUnusedVariables: The other scripts use it.
const worker = /** @type {ServiceWorkerGlobalScope} */ (
  /** @type {unknown} */ (self)
);

importScripts(
  `${PAGE.folder}worker/offline.js`,
  `${PAGE.folder}worker/alerts.js`,
);
