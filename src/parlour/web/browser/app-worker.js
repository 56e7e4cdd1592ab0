// The Web Worker that runs the app, and answers the tabs' messages.
import { mountDisk } from "./disk.js";
import { download } from "./downloads.js";
import { expanded } from "./packs.js";
import { startWithApp } from "./python.js";
import { scratchOf } from "./scratch.js";

const FOLDER = "/parlour";
// After this request the store is another one, so the app starts afresh.
const REPLACING = "api/everything/open";

/** @param {Answer | Notice} news */
const tell = (news) => self.postMessage(news);

/** Have the tab end this worker. @param {string} [cause] */
const end = (cause) => tell({ kind: "ended", cause });

/**
 * Return the EngineWorker of `browser/host.py`.
 * @param {Promise<Blob[]>} all Its packs.
 */
function spawn(all) {
  const script = new URL("./engine-worker.js", import.meta.url);
  const worker = new Worker(script, { type: "module" });
  /** @type {(answer: Uint8Array | null) => void} */
  let settle = () => {};
  let isDead = false;
  worker.onmessage = ({ data }) => settle(data);
  worker.onerror = (event) => {
    // Left alone, the error would go on to end the app's worker too.
    event.preventDefault();
    isDead = true;
    settle(null);
  };
  /** @param {Uint8Array} job */
  async function send(job) {
    worker.postMessage({ packs: await all, job });
    if (isDead) return null;
    return new Promise((resolve) => {
      settle = resolve;
    });
  }
  return {
    downloaded: () => all.then(() => {}),
    /** @param {import("pyodide/ffi").PyProxy} job */
    call: (job) => send(job.toJs()),
    terminate: () => worker.terminate(),
  };
}

/** Return the Bridge of `browser/app.py`. @param {Start} start */
async function startApp(start) {
  const { python: shared, app, engine } = start.packs;
  const packs = [...shared, ...app, ...engine];
  const blobs = download(packs, start, (progress) =>
    tell({ kind: "progress", progress }),
  );
  const scratch = scratchOf(start);
  const files = packs.map((pack, n) => expanded(pack, blobs[n], scratch));
  /** @param {Pack[]} own */
  const blobsOf = (own) =>
    Promise.all([...shared, ...own].map((pack) => files[packs.indexOf(pack)]));
  const python = await startWithApp(await blobsOf(app), scratch);
  python.FS.mkdirTree(FOLDER);
  // The store is read last, by when a tab that ran the app before has stopped.
  const path = `${FOLDER}/tables.db`;
  const disk = await mountDisk(python.FS, path, start.home, {
    onStale: end,
    onFailing(isFailing) {
      if (isFailing) scratch.drop();
      tell({ kind: "saving", isFailing });
    },
  });
  const spawnEngine = () => spawn(blobsOf(engine));
  const bridge = await python.globals
    .get("app")
    .start(FOLDER, disk, spawnEngine, start.version, python.globals.get("api"));
  if (typeof bridge === "string") throw new Error(bridge);
  tell({ kind: "ready" });
  return bridge;
}

/** @param {Start} start */
function serve(start) {
  const started = startApp(start);
  /** What closes each open socket, by its id. */
  const sockets = new Map();

  /** @param {Asking} asking */
  async function answer(asking) {
    const bridge = await started;
    const { id } = asking;
    if (asking.kind === "close") return sockets.get(id)?.();
    if (asking.kind === "listen") {
      /** @param {string} [text] */
      function onText(text) {
        tell({ kind: "message", id, text: text ?? null });
        if (text !== undefined) return;
        sockets.get(id).destroy();
        sockets.delete(id);
      }
      sockets.set(id, bridge.listen(asking.address, asking.greeting, onText));
      return;
    }
    const { method, address, body: sent = "" } = asking;
    const bytes =
      typeof sent === "string"
        ? new TextEncoder().encode(sent)
        : new Uint8Array(await sent.arrayBuffer());
    const asked = JSON.stringify(asking.headers);
    const result = await bridge.request(method, address, asked, bytes);
    const [status, headers, body] = result.toJs();
    result.destroy();
    tell({ kind: "response", id, status, headers, body });
    if (address === REPLACING) end();
  }

  /** @param {unknown} error */
  function fail(error) {
    console.error(`${error}`);
    end(`${error}`);
  }
  started.catch(fail);
  self.onmessage = ({ data }) => answer(data).catch(fail);
}

self.onmessage = ({ data }) => serve(data);
