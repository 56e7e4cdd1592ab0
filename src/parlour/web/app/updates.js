// Keeping the page on this device, and moving to a new version of it whole.
import { isWriting, servedVersion, trouble } from "../net/client.js";
import { isAllStored } from "../store/stored.js";

const VERSION = /static\/(\w+)\//.exec(import.meta.url)?.[1];
const CHECK_MS = 2000;
const ASK_AGAIN_MS = 30000;
const IDLE_MS = 20000;
// The server holds all that these screens show, unless a part is IN_USE.
const RESTING = "main.home, main[data-version]";
const IN_USE = "dialog[open], .staged";

function hasWork() {
  const fields = [...document.querySelectorAll("input, textarea")];
  const isTyped = fields.some((field) => "value" in field && field.value);
  return isTyped || document.querySelector(IN_USE);
}

/** Whether a reload would bring another version. */
async function isAnotherReady() {
  const page = await (await fetch("./", { redirect: "error" })).text();
  const version = /static\/(\w+)\/app\/main/.exec(page)?.[1];
  return Boolean(version) && version !== VERSION;
}

/**
 * Register the service worker, or have it look for a new version.
 * @param {() => void} onKept Called when the device has all of one.
 */
async function renewWorker(onKept) {
  const registration = await navigator.serviceWorker?.register("worker.js");
  await registration?.update();
  const next = registration?.installing;
  if (next) next.onstatechange = () => next.state === "installed" && onKept();
}

/**
 * From now on, reload for a new version once that loses nothing.
 * @param {Promise<unknown>} shown The worker's downloads wait for this.
 */
export function followUpdates(shown) {
  const workers = navigator.serviceWorker;
  let [isReady, askedAt, pressedAt] = [false, 0, 0];
  let address = location.href;

  async function ask() {
    askedAt = Date.now();
    await shown;
    // Whatever fails here is asked for again when the network is back.
    renewWorker(look).catch(() => {});
    if (isBehind()) await look();
  }
  async function look() {
    isReady = await isAnotherReady().catch(() => false);
  }
  const isBehind = () => (servedVersion.value ?? VERSION) !== VERSION;

  function press() {
    pressedAt = Date.now();
  }
  function reload() {
    const canOpen = workers?.controller || !trouble.value;
    // If a cache brought the same version back, reloading must not go on.
    const isRepeat = Date.now() - history.state?.reloadedAt < ASK_AGAIN_MS;
    if (!isReady || !canOpen || isRepeat) return;
    if (isWriting() || !isAllStored()) return;
    history.replaceState({ ...history.state, reloadedAt: Date.now() }, "");
    // Whatever was begun from now on would be lost.
    document.body.inert = true;
    location.reload();
  }
  function check() {
    if (isBehind() && Date.now() - askedAt > ASK_AGAIN_MS) ask();
    if (!isReady) return;
    const isUntouched = !pressedAt && address === location.href;
    const isIdle = document.hidden || Date.now() - pressedAt > IDLE_MS;
    const isResting = isIdle && document.querySelector(RESTING) && !hasWork();
    if (isUntouched || isResting) reload();
  }

  for (const type of ["pointerdown", "keydown", "input", "drop"]) {
    addEventListener(type, press, true);
  }
  addEventListener("hashchange", () => {
    [address, pressedAt] = [location.href, 0];
    reload();
  });
  addEventListener("online", ask);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  workers?.addEventListener("controllerchange", look);
  servedVersion.subscribe(() => isBehind() && ask());
  setInterval(check, CHECK_MS);
  ask();
}
