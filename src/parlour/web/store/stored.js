// What this device remembers. Whatever shows a stored value is drawn again
// when the value changes, in this tab or in another.
import { HAS_SERVER } from "../ui/site-mark.js";
import { batch, signal } from "../vendor/signals.js";

const PREFIX = "parlour.1.";
/** The page's folder, which a host of plain files shows at two addresses. */
export const FOLDER = location.pathname.replace(/index\.html$/, "");
/** The values that have been read so far, by their keys in the storage. */
const signals = new Map();
/** The keys whose values the browser refused, and only this tab holds. */
const refused = new Set();
/** The keys whose values are meant for this tab alone. */
const passing = new Set();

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
  announce(key, value);
  return true;
}

/** @param {string} key @param {unknown} value */
function announce(key, value) {
  const name = nameHere(key);
  if (name) dispatchEvent(new CustomEvent("stored", { detail: [name, value] }));
}

/** @param {string} key @param {unknown} value */
function hold(key, value) {
  const held = signalOf(key);
  refused.add(key);
  held.value = value;
}

/** @param {string} key @param {unknown} value */
function write(key, value) {
  if (offer(key, value)) return;
  hold(key, value);
  announce(key, value);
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
    hold(value) {
      passing.add(key);
      hold(key, value);
    },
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
 * Return a value about this Parlour. Those under different paths of one origin
 * share its storage. On a site a key's first slash begins the folder, so that
 * the site can tell all of its keys from its neighbours'.
 * @template T @param {string} name @param {T} initial
 */
export const storedHere = (name, initial) =>
  stored((HAS_SERVER ? name : name.replaceAll("/", " ")) + FOLDER, initial);

/** The name in one of this site's keys, or else "". @param {string} key */
function nameHere(key) {
  const [name] = key.slice(PREFIX.length).split("/");
  return key === PREFIX + name + FOLDER ? name : "";
}

/**
 * Return a value of one player's own, which leaves the device when they do.
 * @template T @param {string} token @param {string} name @param {T} initial
 */
export const storedFor = (token, name, initial) =>
  storedHere(`${name}.${token}`, initial);

/** Whether a reload would lose no stored value. */
export const isAllStored = () => !refused.size;

/** Whether the browser refused a site's value. @param {string} name */
export const isRefused = (name) => refused.has(PREFIX + name + FOLDER);

function allKeys() {
  const keys = [...signals.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // A browser that allows no storage has only what this tab holds.
  }
  return [...new Set(keys)];
}

/** Remove all of a player's own values. @param {string} token */
export function dropStoredFor(token) {
  for (const key of allKeys()) {
    if (key.endsWith(`.${token}${FOLDER}`)) write(key, null);
  }
}

/**
 * Return this site's values, by names that are free of its path. The settings
 * of the device, such as its theme, are not among them.
 * @returns {Record<string, unknown>}
 */
export function storedValues() {
  const keys = allKeys().filter((key) => nameHere(key) && !passing.has(key));
  const values = keys.map((key) => [nameHere(key), read(key)]);
  return Object.fromEntries(values.filter(([, value]) => value !== null));
}

/**
 * Put what `storedValues` gave, on any site, in place of this site's values.
 * @param {Record<string, unknown>} values
 */
export function replaceStoredValues(values) {
  batch(() => {
    for (const key of allKeys().filter(nameHere)) {
      if (!(nameHere(key) in values)) write(key, null);
    }
    for (const [name, value] of Object.entries(values)) {
      storedHere(name, value).set(value);
    }
  });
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
