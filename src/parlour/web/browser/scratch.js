// What the device works out once so that Python starts soon, kept on its disk.
//
// None of it is a player's, and without it the app only starts more slowly.

// It must never take room that games and photos could need.
const FREE_BYTES_NEEDED = 500e6;

/** @typedef {ReturnType<typeof scratchOf>} Scratch */

/** Return what to `read` and `keep` a site's blobs with. @param {Start} start */
export function scratchOf({ home, version }) {
  const prefix = `${home}#scratch `;
  // Pyodide sets itself up by what the browser can do, so a snapshot fits one
  // version of the browser as well as one of the site.
  const cacheName = `${prefix}${version} ${navigator.userAgent}`;

  /** @param {string} name */
  const read = async (name) =>
    (await caches.match(home + name, { cacheName }))?.blob();

  /** @param {string} [spared] The name of a cache that is to stay. */
  async function drop(spared) {
    for (const old of await caches.keys()) {
      if (old.startsWith(prefix) && old !== spared) await caches.delete(old);
    }
  }

  /** @param {string} name @param {() => ReadableStream<Uint8Array>} make */
  async function keep(name, make) {
    await drop(cacheName);
    // Safari before 17 cannot say how much room there is.
    const room = await navigator.storage?.estimate?.();
    const { quota = Infinity, usage = 0 } = room ?? {};
    if (quota - usage < FREE_BYTES_NEEDED) return;
    const body = new Response(make());
    await (await caches.open(cacheName)).put(home + name, body);
  }

  // Plain http has no caches, and a private window may refuse them.
  return {
    /** @type {typeof read} */
    read: (name) => read(name).catch(() => undefined),
    /** @type {typeof keep} */
    keep: (name, make) => keep(name, make).catch(() => {}),
    /** Give the room back. */
    drop: () => drop().catch(() => {}),
  };
}
