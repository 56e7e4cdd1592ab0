// Keeping one whole version of the page, and opening it when the network fails.
// Nothing else is kept, and the API's requests never come through here.

const HOME = worker.registration.scope;
const IS_SITE = PAGE.packs.length > 0;
// Servers under different paths of one site share its caches.
const CACHE_PREFIX = `${HOME} `;
const CACHE_NAME = CACHE_PREFIX + PAGE.folder;
// This holds the page of the latest whole version. Chromium can take minutes to
// replace a busy worker, and meanwhile the old one opens the new page.
const LATEST_CACHE = HOME;
const VERSIONED_FILE = /^static\/[0-9a-f]+\//;
const OUR_PAGE = /"static\/[0-9a-f]+\/app\/main\.js"/;
// The browser opens this address by itself, so it can ask for a password.
const SIGN_IN_QUERY = "?sign-in";
const PASSWORD_STATUSES = [401, 407];
const TOO_MANY_REQUESTS = 429;
const FIRST_SERVER_FAULT = 500;
const OPENING_PATIENCE_MS = 2500;
// A browser has six connections to a server, and the page needs some of them.
const DOWNLOADS_AT_ONCE = 3;

/** A version's page, which is there only if all its files are. */
const keptPage = (cacheName = LATEST_CACHE) =>
  caches.match(HOME, { cacheName, ignoreVary: true });

/** Fetch a file, and refuse a login page in its place. @param {string} url */
async function fetchFile(url) {
  // A static host may let a browser keep the last version's page for a while.
  const cache = url === HOME ? "no-cache" : "default";
  const answer = await fetch(url, {
    redirect: "error",
    priority: "low",
    cache,
  });
  const isHtml = answer.headers.get("content-type")?.startsWith("text/html");
  const isRight =
    url === HOME
      ? (await answer.clone().text()).includes(PAGE.folder)
      : !isHtml;
  if (!answer.ok || !isRight) throw new Error(url);
  return answer;
}

/**
 * Keep the site's packs, which an older version or the page's own download may
 * have brought. @param {Cache} cache
 */
async function keepPacks(cache) {
  await navigator.locks.request(HOME, () => {});
  for (const url of PAGE.packs.map((path) => HOME + path)) {
    if (await cache.match(url, { ignoreVary: true })) continue;
    const older = await caches.match(url, { ignoreVary: true });
    await cache.put(url, older ?? (await fetchFile(url)));
  }
}

/** Keep this version. After an interruption, fetch only what is missing. */
async function keepVersion() {
  const cache = await caches.open(CACHE_NAME);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = PAGE.files
    .map((name) => HOME + PAGE.folder + name)
    .filter((url) => !kept.has(url));
  async function download() {
    for (let url = missing.pop(); url; url = missing.pop()) {
      await cache.put(url, await fetchFile(url));
    }
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
  const page = await fetchFile(HOME);
  try {
    if (IS_SITE) await keepPacks(cache);
  } catch (error) {
    // When a first download breaks off, the page must still open to finish it.
    if (error instanceof DOMException || (await keptPage())) throw error;
  }
  await cache.put(HOME, page.clone());
  await (await caches.open(LATEST_CACHE)).put(HOME, page);
}

async function install() {
  try {
    await keepVersion();
  } catch (error) {
    // A full device must still leave the old version, and still get alerts.
    if (!(error instanceof DOMException)) throw error;
    if (error.name !== "QuotaExceededError") throw error;
    if (IS_SITE) {
      // Its old version goes on offline, and its games need the room.
      if (await keptPage()) await caches.delete(CACHE_NAME);
      throw error;
    }
    await caches.delete(LATEST_CACHE);
  }
  await worker.skipWaiting();
}

/** Delete the older versions, but for the last, which open tabs may run. */
async function dropOldVersions() {
  const names = await caches.keys();
  // They come oldest first, and a later one may be downloading now.
  const older = names
    .slice(0, names.indexOf(CACHE_NAME))
    .filter((name) => name.startsWith(CACHE_PREFIX));
  let isOneSpared = false;
  for (const name of older.reverse()) {
    if (!isOneSpared && (await keptPage(name))) isOneSpared = true;
    else await caches.delete(name);
  }
}

/** Return what a proxy shows in place of the page, if it shows anything. */
async function proxyAnswer() {
  // Left to hang, this request would also hold up the next for its address.
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), OPENING_PATIENCE_MS);
  const answer = await fetch(HOME, { redirect: "manual", signal: stop.signal });
  const text = await answer.clone().text();
  clearTimeout(timer);
  const { status } = answer;
  if (PASSWORD_STATUSES.includes(status)) {
    return Response.redirect(HOME + SIGN_IN_QUERY);
  }
  if (status === TOO_MANY_REQUESTS || status >= FIRST_SERVER_FAULT) return null;
  return OUR_PAGE.test(text) ? null : answer;
}

/**
 * Open the kept page even if there is a newer one, whose download could break
 * off. The page moves on once the device has all of the new files.
 * @param {FetchEvent} event
 */
async function openPage(event) {
  const kept = await keptPage();
  if (!kept) event.waitUntil(keepVersion());
  // The site needs nothing of its host, which may be slow or gone for good.
  if (IS_SITE) return kept ?? fetch(event.request);
  const other = await proxyAnswer().catch(() => null);
  return other ?? kept ?? fetch(event.request);
}

/** @param {Promise<Response | undefined>} kept @param {Request} request */
const keptOrFetched = async (kept, request) => (await kept) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) =>
  event.waitUntil(dropOldVersions().then(() => worker.clients.claim())),
);

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  if (request.method !== "GET" || !address.startsWith(HOME)) return;
  if (VERSIONED_FILE.test(address.slice(HOME.length))) {
    const kept = caches.match(address, { ignoreVary: true });
    event.respondWith(keptOrFetched(kept, request));
  } else if (address === HOME && request.mode !== "navigate") {
    // This is how an open tab learns which version a reload would bring.
    event.respondWith(keptOrFetched(keptPage(), request));
  } else if (address === HOME && search !== SIGN_IN_QUERY) {
    event.respondWith(openPage(event));
  }
});
