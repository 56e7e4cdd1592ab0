// A spare copy of a site's stored values, in IndexedDB. A browser takes up to a
// minute to put localStorage on its disk. If it were killed meanwhile, the
// site would keep its games, and lose the players' tokens that open them.
import { resultOf } from "../browser/database.js";
import {
  FOLDER,
  isRefused,
  replaceStoredValues,
  storedValues,
} from "./stored.js";

const NAME = `parlour-spare${FOLDER}`;
const VALUES = /* data */ "values";
// Both copies count their changes, which shows the newer. No value's name has
// a slash.
const COUNT = /* data */ "/count";
// With a name after it, this marks a value that localStorage had no room for.
const ONLY_HERE = /* data */ "/only-here ";

function openSpare() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(VALUES);
  return resultOf(opening);
}

/** @param {IDBDatabase} spare @returns {Promise<Record<string, unknown>>} */
async function readSpare(spare) {
  const store = spare.transaction(VALUES).objectStore(VALUES);
  const [names, values] = await Promise.all([
    resultOf(store.getAllKeys()),
    resultOf(store.getAll()),
  ]);
  return Object.fromEntries(names.map((name, n) => [name, values[n]]));
}

function localCount() {
  try {
    return Number(localStorage.getItem(NAME));
  } catch {
    return 0;
  }
}

/** @param {number} count */
function setLocalCount(count) {
  try {
    localStorage.setItem(NAME, `${count}`);
  } catch {
    // The spare copy then counts as the newer one.
  }
}

/** Bring back what localStorage lost, and keep the copy whole from now on. */
export async function keepSpare() {
  const spare = await openSpare();
  const kept = await readSpare(spare);
  let count = Number(kept[COUNT] ?? 0);
  const isNewer = count > localCount();
  const names = Object.keys(kept).filter((name) => !name.includes("/"));
  const lost = names.filter((name) => isNewer || kept[ONLY_HERE + name]);
  if (isNewer || lost.length) {
    const found = Object.fromEntries(lost.map((name) => [name, kept[name]]));
    replaceStoredValues({ ...(!isNewer && storedValues()), ...found });
  }

  /** @type {Map<string, unknown>} */
  const changes = new Map();
  /** Copy the changes together. With `isAll`, they replace the whole copy. */
  function copy(isAll = false) {
    const changed = [...changes];
    changes.clear();
    count = Math.max(count, localCount()) + 1;
    setLocalCount(count);
    const store = spare.transaction(VALUES, "readwrite").objectStore(VALUES);
    // On a full disk, a later change must not make a stale copy look newer.
    store.transaction.onabort = () => {
      for (const [name] of changed) changes.set(name, storedValues()[name]);
    };
    if (isAll) store.clear();
    for (const [name, value] of changed) {
      if (value === null || value === undefined) store.delete(name);
      else store.put(value, name);
      if (isRefused(name)) store.put(true, ONLY_HERE + name);
      else store.delete(ONLY_HERE + name);
    }
    store.put(count, COUNT);
  }

  // A tab that closed may have left its last change out of the copy.
  for (const entry of Object.entries(storedValues())) changes.set(...entry);
  copy(true);
  const listening = new AbortController();
  /** @param {Event} event */
  function note(event) {
    const [name, value] = /** @type {CustomEvent} */ (event).detail;
    queueMicrotask(() => changes.size && copy());
    changes.set(name, value);
  }
  addEventListener("stored", note, { signal: listening.signal });
  // The browser closes the copy when someone clears the site's data.
  spare.onclose = spare.onversionchange = () => {
    listening.abort();
    spare.close();
  };
}
