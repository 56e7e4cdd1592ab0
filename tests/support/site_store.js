// Runs in a tab of the site's origin, and copies the store out of IndexedDB
// and into it. The layout is that of `web/browser/disk.js`.
async (home) => {
  const CHUNK_BYTES = 16384;
  const { CHUNKS, databaseOf, resultOf } = await import(
    new URL("../browser/database.js", location.href)
  );
  const transact = databaseOf(home);
  const headOf = async (chunks) =>
    (await resultOf(chunks.get("head"))) ?? { revision: 0, size: 0 };
  let [toldRevision, told] = [0, []];

  window.store = {
    /** Return the size and the changed chunks, or null if nothing is new. */
    read: () =>
      transact(CHUNKS, "readonly", async (chunks) => {
        const { revision, size } = await headOf(chunks);
        if (revision === toldRevision) return null;
        const numbered = IDBKeyRange.bound(0, Number.MAX_SAFE_INTEGER);
        const all = await resultOf(chunks.getAll(numbered));
        const changed = [...all.entries()]
          .filter(([n, chunk]) => !told[n] || indexedDB.cmp(told[n], chunk))
          .map(([n, chunk]) => [n * CHUNK_BYTES, chunk.toBase64()]);
        [toldRevision, told] = [revision, all];
        return { size, changed };
      }),
    write: (text) =>
      transact(CHUNKS, "readwrite", async (chunks) => {
        const file = Uint8Array.fromBase64(text);
        const { revision } = await headOf(chunks);
        chunks.clear();
        for (let at = 0; at < file.length; at += CHUNK_BYTES) {
          chunks.put(file.slice(at, at + CHUNK_BYTES), at / CHUNK_BYTES);
        }
        chunks.put({ revision: revision + 1, size: file.length }, "head");
      }),
  };
};
