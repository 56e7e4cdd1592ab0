// What the page's client uses on the site, in place of `fetch` and a WebSocket.
import { t } from "../ui/words.js";
import { signal } from "../vendor/signals.js";
import { joinTabs } from "./tabs.js";

// An app that cannot start must not keep the device busy with trying.
const PAUSE_AFTER_FAULT_MS = 10000;
const UNAVAILABLE = 503;
const WITHOUT_BODY = [204, 304];
// Firefox puts the question to the person, so it waits for something to keep.
const MAKING = /^api\/(tables|sheets|decks)$/;
const mark = /** @type {HTMLMetaElement} */ (
  document.querySelector("meta[name=parlour-site]")
);
const TAB = crypto.getRandomValues(new BigUint64Array(1)).join("").concat(".");

/** The site's address, with a slash at its end. */
export const HOME = new URL("./", location.href).href;
/** @type {Packs} */
export const PACKS = JSON.parse(mark.content);
/** How far the first download is; null if there is none. */
export const progress = signal(/** @type {Progress | null} */ (null));
/** Why the app could not start or go on, until it runs again. */
export const fault = signal(/** @type {{text: string, at: number}?} */ (null));
/** Whether this tab has seen the app start. */
export const isReady = signal(false);
/** Whether the last change, such as a bot's move, could not be saved. */
export const isUnsaved = signal(false);

/** What takes the answers to each open call or socket, by its id. */
const open = /** @type {Map<string, (answer: Answer | null) => void>} */ (
  new Map()
);
const newId = (() => {
  let count = 0;
  return () => TAB + ++count;
})();

/** @param {Answer | Notice} news */
function onNews(news) {
  if ("id" in news) open.get(news.id)?.(news);
  else if (news.kind === "progress") progress.value = news.progress;
  else if (news.kind === "ready") [fault.value, isReady.value] = [null, true];
  else if (news.kind === "saving") isUnsaved.value = news.isFailing;
  else {
    isUnsaved.value = false;
    if (news.cause) {
      const text = t(
        "Parlour cannot run in this browser just now. Nothing that was " +
          "saved is lost. The cause: {cause}",
        { cause: news.cause.trim().split("\n").at(-1) ?? "" },
      );
      fault.value = { text, at: Date.now() };
    }
    progress.value = null;
    failAll();
  }
}

function failAll() {
  // A taker may ask again at once, which must wait for the next keeper.
  for (const take of open.values()) queueMicrotask(() => take(null));
  open.clear();
}

const tabs = joinTabs(
  {
    home: HOME,
    version: /static\/(\w+)\/browser/.exec(import.meta.url)?.[1] ?? "",
    packs: PACKS,
  },
  TAB,
  onNews,
);

/** Have the site's other tabs load afresh. */
export const { reloadOthers } = tabs;

/** Ask the browser not to clear the storage by itself; say if it agrees. */
export const askToKeep = async () =>
  (await navigator.storage?.persist?.().catch(() => false)) ?? false;

const isPaused = () =>
  fault.value && Date.now() - fault.value.at < PAUSE_AFTER_FAULT_MS;

/**
 * Call the app. There is no time limit, since it may yet be downloading.
 * @type {Fetch}
 */
export async function fetchApi(address, { method, headers, body }) {
  const id = newId();
  const language = { "Accept-Language": navigator.languages.join(",") };
  const asking = { id, method, address, body };
  /** @type {Answer | null} */
  const answer = await new Promise((take) => {
    if (isPaused()) return take(null);
    open.set(id, take);
    tabs.ask({
      ...asking,
      kind: "request",
      headers: { ...language, ...headers },
    });
  });
  open.delete(id);
  if (answer?.kind === "response") {
    if (method === "POST" && MAKING.test(address)) askToKeep();
    const content = WITHOUT_BODY.includes(answer.status) ? null : answer.body;
    return new Response(content, answer);
  }
  if (!fault.value) throw new Error(address);
  const refusal = { error: fault.value.text, code: "store" };
  return Response.json(refusal, { status: UNAVAILABLE });
}

/**
 * Follow one of the API's sockets, and return a function that closes it.
 * @type {OpenSocket}
 */
export function openSocket(address, greeting, { onText, onClose }) {
  if (isPaused()) throw new Error(address);
  const id = newId();
  let isOpen = true;
  open.set(id, (answer) => {
    if (!isOpen) return;
    if (answer?.kind === "message" && answer.text !== null) onText(answer.text);
    else onClose();
  });
  tabs.ask({ kind: "listen", id, address, greeting });
  return () => {
    isOpen = false;
    if (open.delete(id)) tabs.ask({ kind: "close", id });
  };
}

function closeSockets() {
  for (const id of open.keys()) tabs.ask({ kind: "close", id });
}

function startOver() {
  closeSockets();
  failAll();
}

// The keeper would go on serving this tab's sockets.
addEventListener("pagehide", closeSockets);
// A page that was frozen, or in the cache of Back, may have missed its answers.
document.addEventListener("resume", startOver);
addEventListener("pageshow", (event) => event.persisted && startOver());
