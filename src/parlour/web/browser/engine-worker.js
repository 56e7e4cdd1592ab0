// A Web Worker that runs the jobs which need the engine, one at a time.
import { startPython } from "./python.js";

/** @type {Promise<import("pyodide/ffi").PyProxy> | undefined} */
let started;

/** @param {Blob[]} packs */
async function start(packs) {
  const python = await startPython(packs);
  return python.pyimport(/* data */ "parlour.browser.engine_jobs");
}

/** @param {MessageEvent<{packs: Blob[], job: Uint8Array}>} event */
self.onmessage = async ({ data: { packs, job } }) => {
  try {
    started ??= start(packs);
    const answer = (await started).run(job);
    self.postMessage(answer.toJs());
    answer.destroy();
  } catch (error) {
    console.error(error);
    self.postMessage(null);
  }
};
