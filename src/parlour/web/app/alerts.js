// This browser's subscription to turn alerts, which its players share.
import { get, post, postAgain } from "../net/client.js";
import { storedFor } from "../store/stored.js";
import { t } from "../ui/words.js";
import { computed } from "../vendor/signals.js";
import { devicePlayers } from "./players.js";

// At a first visit the worker is ready only once it has all the page's files.
const WORKER_PATIENCE_MS = 90000;
// A browser that cannot reach its push service may never answer.
const SERVICE_PATIENCE_MS = 20000;
const PLAIN_HTTP = t(
  "Alerts need https, and this server is on plain http. Whoever runs it can " +
    "change that.",
);
const NOT_ON_HOME_SCREEN = t(
  "On an iPhone or iPad, alerts work only from the home screen. Tap Share, " +
    "then “Add to Home Screen”, and turn them on there.",
);
const NO_PUSH = t("This browser cannot show alerts, or is in private mode.");
const BLOCKED = t(
  "This browser is set to block Parlour’s alerts. Allow notifications in its " +
    "settings for this site.",
);
const NO_WORKER = t(
  "Parlour could not be stored on this device. Reload the page and try again.",
);
const NO_SERVICE = t(
  "This browser could not reach its push service. It may be offline, in " +
    "private mode, or have push turned off.",
);

/** Whether a player has asked for alerts here. @param {string} token */
export const wantsAlerts = (token) => storedFor(token, "alerts", false);

const tokensThatWant = () =>
  devicePlayers()
    .map(({ token }) => token)
    .filter((token) => wantsAlerts(token).value);

/** Return why this browser can have no alerts, or "" if it can. */
export function whyNoAlerts() {
  if (!isSecureContext) return PLAIN_HTTP;
  if (!("PushManager" in window && "serviceWorker" in navigator)) {
    const isAppleTab = "standalone" in navigator && !navigator.standalone;
    return isAppleTab ? NOT_ON_HOME_SCREEN : NO_PUSH;
  }
  return Notification.permission === "denied" ? BLOCKED : "";
}

/** @param {string} base64url */
const bytesOf = (base64url) =>
  Uint8Array.from(atob(base64url.replace(/-/g, "+").replace(/_/g, "/")), (c) =>
    c.charCodeAt(0),
  );

/**
 * Return what some work gives in time, or throw a reason.
 * @template T @param {Promise<T>} work @param {number} ms @param {string} why
 */
async function within(work, ms, why) {
  /** @type {Promise<null>} */
  const tooLate = new Promise((end) => setTimeout(end, ms));
  const result = await Promise.race([work.catch(() => null), tooLate]);
  if (!result) throw new Error(why);
  return result;
}

/**
 * Return the browser's subscription with a server's key.
 * @param {ServiceWorkerRegistration} _ @param {string} key
 */
async function subscriptionWith({ pushManager }, key) {
  const applicationServerKey = bytesOf(key);
  const old = await pushManager.getSubscription();
  const oldKey = old?.options?.applicationServerKey;
  // A server that was started on another data folder has another key.
  if (oldKey && `${new Uint8Array(oldKey)}` !== `${applicationServerKey}`) {
    await old.unsubscribe();
  }
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** Have the server alert some players here. @param {string[]} tokens */
async function subscribe(tokens) {
  const { key } = await get("push");
  const { ready } = navigator.serviceWorker;
  const worker = await within(ready, WORKER_PATIENCE_MS, NO_WORKER);
  const made = subscriptionWith(worker, key);
  const body = /** @type {Schemas["SubscriptionRequest"]} */ (
    (await within(made, SERVICE_PATIENCE_MS, NO_SERVICE)).toJSON()
  );
  for (const token of tokens) await postAgain("me/push", { token, body });
}

/** Call this from a tap, or Safari will not ask. @param {string} token */
export async function turnAlertsOn(token) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error(whyNoAlerts() || t("Alerts were not allowed."));
  }
  await subscribe([token]);
  wantsAlerts(token).set(true);
}

/** A browser can replace its subscription at any time, and tells no server. */
async function renew() {
  const tokens = tokensThatWant();
  if (tokens.length && Notification.permission === "granted") {
    await subscribe(tokens);
  }
}

/** @param {string[]} tokens Players who are to get no more alerts here. */
async function stop(tokens) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.getSubscription();
  if (!subscription) return;
  const body = { endpoint: subscription.endpoint };
  const told = Promise.all(
    tokens.map((token) => post("me/push/stop", { token, body })),
  ).then(
    () => true,
    () => false,
  );
  if (tokensThatWant().length && (await told)) return;
  // This needs no network, and the others here get a new subscription.
  await subscription.unsubscribe();
  await renew();
}

/** Keep the server's list of this device's players true, from now on. */
export function followAlerts() {
  if (whyNoAlerts()) return;
  // Whatever fails here is tried again at the next visit.
  const quietly = (/** @type {Promise<void>} */ work) => work.catch(() => {});
  let before = tokensThatWant();
  computed(tokensThatWant).subscribe((now) => {
    const gone = before.filter((token) => !now.includes(token));
    before = now;
    if (gone.length) quietly(stop(gone));
  });
  quietly(renew());
  addEventListener("online", () => quietly(renew()));
}
