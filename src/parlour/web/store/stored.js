// What this device remembers. Whatever shows a stored value is drawn again
// when the value changes, in this tab or in another.
import { signal } from "../vendor/signals.js";

const PREFIX = "parlour.1.";
/** The values that have been read so far, by their keys in the storage. */
const signals = new Map();
/** The keys whose values the browser refused, and only this tab holds. */
const refused = new Set();

/** @param {string} key */
function read(key) {
  if (refused.has(key)) return signals.get(key).peek();
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key */
function signalOf(key) {
  if (!signals.has(key)) signals.set(key, signal(read(key)));
  return signals.get(key);
}

/** @param {string} key @param {unknown} value Null removes the key. */
function offer(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    return false;
  }
  refused.delete(key);
  signalOf(key).value = value;
  return true;
}

/** @param {string} key @param {unknown} value */
function hold(key, value) {
  const held = signalOf(key);
  refused.add(key);
  held.value = value;
}

/** @param {string} key @param {unknown} value */
function write(key, value) {
  if (!offer(key, value)) hold(key, value);
}

/**
 * Return a setting of this device.
 * @template T @param {string} name @param {T} initial
 */
export function stored(name, initial) {
  const key = PREFIX + name;
  return {
    /** @returns {T} */
    get value() {
      return signalOf(key).value ?? initial;
    },
    /** @param {T | null} value Null brings the initial value back. */
    set: (value) => write(key, value),
    /**
     * Set a value only if the browser will store it, and say whether it did.
     * @param {T | null} value
     */
    offer: (value) => offer(key, value),
    /** Set a value for this tab alone. @param {T | null} value */
    hold: (value) => hold(key, value),
    /** The value that another tab may have just written. @returns {T} */
    latest: () => read(key) ?? initial,
    /**
     * Change the latest value, which another tab may have just written.
     * @param {(old: T) => T | null} change
     */
    update: (change) => write(key, change(read(key) ?? initial)),
  };
}

/**
 * Return a value about this server. Servers under different paths of one site
 * share its storage.
 * @template T @param {string} name @param {T} initial
 */
export const storedHere = (name, initial) =>
  stored(name + location.pathname, initial);

/**
 * Return a value of one player's own, which leaves the device when they do.
 * @template T @param {string} token @param {string} name @param {T} initial
 */
export const storedFor = (token, name, initial) =>
  storedHere(`${name}.${token}`, initial);

/** Whether a reload would lose no stored value. */
export const isAllStored = () => !refused.size;

/** Remove all of a player's own values. @param {string} token */
export function dropStoredFor(token) {
  const keys = [...signals.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // A browser that allows no storage has only what this tab holds.
  }
  for (const key of keys) {
    if (key.endsWith(`.${token}${location.pathname}`)) write(key, null);
  }
}

/**
 * Convert each old value, and remove it once its new form is stored. One that
 * fails, as for want of a network, is tried again at the next visit.
 * @param {Upgrades} upgrades
 */
export function upgradeStorage(upgrades) {
  const conversions = Object.entries(upgrades).map(async ([name, convert]) => {
    const old = storedHere(name, null);
    if (old.value === null) return;
    await convert(old.value);
    if (isAllStored()) old.set(null);
  });
  return Promise.allSettled(conversions);
}

/** Take in what other tabs store, from now on. */
export function followOtherTabs() {
  /** @param {string | null} changed */
  function reread(changed) {
    for (const [key, held] of signals) {
      if (changed === null || changed === key) held.value = read(key);
    }
  }
  addEventListener("storage", (event) => reread(event.key));
  // A page that Back brings out of the browser's cache has heard nothing.
  addEventListener("pageshow", (event) => event.persisted && reread(null));
}
