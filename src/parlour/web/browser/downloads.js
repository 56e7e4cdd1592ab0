// Fetching Python's packs once, into the cache that the service worker keeps.

const RETRY_MS = 3000;
const SILENCE_MS = 20000;
// The page draws its bar again after each of this many bytes.
const STEP_BYTES = 100000;

/** A cache that cannot be used counts as empty. @param {string} url */
async function kept(url) {
  try {
    return await (await caches.match(url, { ignoreVary: true }))?.blob();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} url @param {number} size
 * @param {(bytes: number) => void} onBytes Is told how many have come.
 */
async function fetchPack(url, size, onBytes) {
  const stop = new AbortController();
  const wait = () => setTimeout(() => stop.abort(), SILENCE_MS);
  let timer = wait();
  const answer = await fetch(url, { signal: stop.signal });
  if (!answer.ok || !answer.body) throw new Error(url);
  const reader = answer.body.getReader();
  const parts = [];
  let [got, told] = [0, 0];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    clearTimeout(timer);
    timer = wait();
    parts.push(part.value);
    got += part.value.length;
    if (got - told > STEP_BYTES) {
      told = got;
      onBytes(Math.min(got, size));
    }
  }
  // A hotel's login page can come in the place of any file.
  if (got !== size) throw new Error(url);
  return new Blob(parts);
}

/**
 * Return a promise for each pack, in order. A download that fails is tried
 * again for as long as it takes.
 * @param {Pack[]} packs @param {Start} start
 * @param {(progress: Progress) => void} onProgress Not told of kept packs.
 * @returns {Promise<Blob>[]}
 */
export function download(packs, { home, version }, onProgress) {
  const size = packs.reduce((sum, pack) => sum + pack.size, 0);
  let [done, hasFetched] = [0, false];
  let onStall = () => {};
  /** @type {Promise<void>} */
  const stalled = new Promise((resolve) => {
    onStall = resolve;
  });

  /** @param {Pack} pack */
  async function fetchAndKeep(pack) {
    hasFetched = true;
    onProgress({ done, size });
    const url = home + pack.path;
    const blob = await fetchPack(url, pack.size, (bytes) =>
      onProgress({ done: done + bytes, size }),
    );
    try {
      const cache = await caches.open(`${home} static/${version}/`);
      await cache.put(url, new Response(blob));
    } catch {
      // On a full device, or over plain http, the site still works online.
    }
    return blob;
  }

  /** @param {Pack} pack */
  async function get(pack) {
    const url = home + pack.path;
    let blob;
    while (!blob) {
      try {
        blob = (await kept(url)) ?? (await fetchAndKeep(pack));
      } catch {
        onProgress({ done, size, isStalled: true });
        onStall();
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
    done += pack.size;
    if (hasFetched) onProgress({ done, size });
    return blob;
  }

  // One at a time, so that the app can start before the engine has come.
  /** @type {Promise<unknown>} */
  let before = Promise.resolve();
  const all = packs.map((pack) => {
    const next = before.then(() => get(pack));
    before = next;
    return next;
  });
  // The service worker waits for this lock, so nothing is fetched twice. A tab
  // that froze in the middle of its download may still hold it.
  navigator.locks
    ?.request(home, { steal: true }, () => Promise.race([before, stalled]))
    .catch(() => {});
  return all;
}
