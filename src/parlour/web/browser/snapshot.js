// Python's memory once it has imported the app, which is quicker to put back
// than to make again. Each device makes its own, before it opens the store.
//
// Pyodide calls its snapshots experimental, so try a new Pyodide with care. One
// is Pyodide's own header and then the memory. The memory is moved in pieces,
// since a second copy of it would stay until the collector came.

const NAME = /* data */ "snapshot";
const PIECE_BYTES = 1 << 20;
// What is kept begins with two numbers: the sizes of the header and the memory.
const SIZES_BYTES = 2 * Uint32Array.BYTES_PER_ELEMENT;

/** @import {PyodideAPI} from "pyodide" */
/** @import {Scratch} from "./scratch.js" */

/** @param {PyodideAPI} python @param {Emscripten} module */
function piecesOf(python, module) {
  const whole = python.makeMemorySnapshot();
  const memoryBytes = module.HEAPU8.length;
  const sizes = Uint32Array.of(whole.length - memoryBytes, memoryBytes);
  // Memory that was never used needs no room, on the disk or in the next start.
  let end = whole.length;
  while (!whole[end - 1]) end--;
  let at = 0;
  return new ReadableStream({
    start: (stream) => stream.enqueue(new Uint8Array(sizes.buffer)),
    pull(stream) {
      stream.enqueue(whole.slice(at, Math.min(at + PIECE_BYTES, end)));
      at += PIECE_BYTES;
      if (at < end) return;
      stream.close();
      // In a browser that has it, this frees the copy at once.
      /** @type {{transfer?(bytes: number): void}} */ (whole.buffer).transfer?.(
        0,
      );
    },
  });
}

/**
 * Keep a snapshot of a Python that was loaded with `_makeSnapshot`.
 * @param {Scratch} scratch @param {PyodideAPI} python
 * @param {Emscripten} module
 */
export const keepSnapshot = (scratch, python, module) =>
  scratch.keep(NAME, () => piecesOf(python, module));

/**
 * Return the kept snapshot, if any: the `header` for Pyodide's `_loadSnapshot`,
 * and what will `fill` the memory before that.
 * @param {Scratch} scratch
 */
export async function readSnapshot(scratch) {
  const kept = await scratch.read(NAME);
  if (!kept) return undefined;
  const sizes = await kept.slice(0, SIZES_BYTES).arrayBuffer();
  const [headerBytes, memoryBytes] = new Uint32Array(sizes);
  const memoryAt = SIZES_BYTES + headerBytes;
  return {
    header: await kept.slice(SIZES_BYTES, memoryAt).arrayBuffer(),
    /** @param {Emscripten} module */
    async fill(module) {
      module.growMemory(memoryBytes);
      const reader = kept.slice(memoryAt).stream().getReader();
      for (let at = 0; ; ) {
        const { value } = await reader.read();
        if (!value) return;
        module.HEAPU8.set(value, at);
        at += value.length;
      }
    },
  };
}
