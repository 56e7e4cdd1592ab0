// The store's file, which SQLite has in memory, as chunks in IndexedDB.
//
// Each save is one transaction, and names the revision that it follows. So a
// closed tab leaves a whole store, and no tab overwrites what another saved.
import { CHUNKS, databaseOf, resultOf } from "./database.js";

// Four of SQLite's pages. A move rewrites about six chunks.
const CHUNK_BYTES = 16384;
const HEAD = /* data */ "head";
const NO_HEAD = { revision: 0, size: 0 };

/** @typedef {ReturnType<typeof databaseOf>} Transact */
/** @typedef {import("pyodide").PyodideAPI["FS"]} FileSystem */

/** @param {number} size */
const chunksIn = (size) => Math.ceil(size / CHUNK_BYTES);

/** @param {IDBObjectStore} chunks @returns {Promise<typeof NO_HEAD>} */
const headOf = async (chunks) => (await resultOf(chunks.get(HEAD))) ?? NO_HEAD;

/** @param {IDBObjectStore} chunks */
async function readFile(chunks) {
  const head = await headOf(chunks);
  const numbered = IDBKeyRange.bound(0, Number.MAX_SAFE_INTEGER);
  const all = await resultOf(chunks.getAll(numbered));
  if (all.length !== chunksIn(head.size)) {
    throw new DOMException("", "NotReadableError");
  }
  const bytes = new Uint8Array(head.size);
  for (const [number, chunk] of all.entries()) {
    bytes.set(chunk, number * CHUNK_BYTES);
  }
  return { head, bytes };
}

/**
 * Call `before` with the range of a file that is about to be written or cut
 * off. Emscripten's own IDBFS would store the whole file at each save.
 * @param {FileSystem} files @param {string} path
 * @param {(from: number, to: number) => void} before
 */
function watch(files, path, before) {
  /** @type {MemoryNode} */
  const node = /** @type {never} */ (files.lookupPath(path, {}).node);
  const { write } = node.stream_ops;
  const { setattr } = node.node_ops;
  node.stream_ops = {
    ...node.stream_ops,
    write(stream, buffer, offset, length, position) {
      before(Math.min(position, node.usedBytes), position + length);
      return write(stream, buffer, offset, length, position);
    },
  };
  node.node_ops = {
    ...node.node_ops,
    setattr(same, changes) {
      const sizes = [changes.size ?? node.usedBytes, node.usedBytes];
      if (sizes[0] !== sizes[1]) before(Math.min(...sizes), Math.max(...sizes));
      setattr(same, changes);
    },
  };
}

/**
 * Put the stored file at `path`, and return the Disk of `browser/host.py`.
 * @param {FileSystem} files @param {string} path @param {string} home
 * @param {{onStale(): void, onFailing(isFailing: boolean): void}} to
 *   A store is stale once another tab has saved.
 */
export async function mountDisk(files, path, home, { onStale, onFailing }) {
  const transact = databaseOf(home);
  const stored = await transact(CHUNKS, "readonly", readFile);
  let { head } = stored;
  // The size of the file without the changes that can be undone.
  let settledSize = head.size;
  let hasFailed = false;
  /** The changed chunks that were left to the next save. */
  const deferred = /** @type {Set<number>} */ (new Set());
  const stream = files.open(path, "w+");
  files.write(stream, stored.bytes, 0, head.size, 0, true);
  /** What each changed chunk held at the last save. */
  const undoing = /** @type {Map<number, Uint8Array>} */ (new Map());

  /** @param {number} number */
  function readChunk(number) {
    const chunk = new Uint8Array(CHUNK_BYTES);
    const size = files.read(
      stream,
      chunk,
      0,
      CHUNK_BYTES,
      number * CHUNK_BYTES,
    );
    return chunk.slice(0, size);
  }

  watch(files, path, (from, to) => {
    for (let n = Math.floor(from / CHUNK_BYTES); n < chunksIn(to); n++) {
      if (!undoing.has(n)) undoing.set(n, readChunk(n));
    }
  });

  /** @param {Map<number, Uint8Array>} old */
  function undo(old) {
    for (const [number, chunk] of old) {
      files.write(stream, chunk, 0, chunk.length, number * CHUNK_BYTES);
    }
    files.truncate(path, settledSize);
    undoing.clear();
  }

  function defer() {
    for (const number of undoing.keys()) deferred.add(number);
    undoing.clear();
    settledSize = files.stat(path).size;
  }

  async function save() {
    const old = new Map(undoing);
    undoing.clear();
    const next = { revision: head.revision + 1, size: files.stat(path).size };
    try {
      const isSaved = await transact(CHUNKS, "readwrite", async (chunks) => {
        if ((await headOf(chunks)).revision !== head.revision) return false;
        for (const number of new Set([...deferred, ...old.keys()])) {
          const chunk = readChunk(number);
          if (chunk.length) chunks.put(chunk, number);
          else chunks.delete(number);
        }
        chunks.put(next, HEAD);
        return true;
      });
      if (!isSaved) {
        onStale();
        return new Promise(() => {});
      }
    } catch (error) {
      undo(old);
      hasFailed = true;
      onFailing(true);
      return /** @type {Error | null} */ (error)?.name ?? "AbortError";
    }
    if (hasFailed) onFailing(false);
    [head, settledSize, hasFailed] = [next, next.size, false];
    deferred.clear();
    return "";
  }

  return { changed: () => undoing.size > 0, defer, save };
}
