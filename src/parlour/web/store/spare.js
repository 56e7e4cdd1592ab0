// A spare copy of a site's stored values, in IndexedDB. A browser takes up to a
// minute to put localStorage on its disk. If it were killed meanwhile, the
// site would keep its games, and lose the players' tokens that open them.
import { resultOf } from "../browser/database.js";
import {
  FOLDER,
  isAllStored,
  replaceStoredValues,
  storedValues,
} from "./stored.js";

const NAME = `parlour-spare${FOLDER}`;
const VALUES = /* data */ "values";
// Both copies count their changes, which shows the newer. No value's name has
// a slash.
const COUNT = /* data */ "/count";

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
    // With a value refused, the spare copy has to stay the newer one.
    if (isAllStored()) localStorage.setItem(NAME, `${count}`);
  } catch {
    // It stays the newer one this way too.
  }
}

/** Bring back what localStorage lost, and keep the copy whole from now on. */
export async function keepSpare() {
  const spare = await openSpare();
  const { [COUNT]: spareCount = 0, ...values } = await readSpare(spare);
  let count = Number(spareCount);
  if (count > localCount()) replaceStoredValues(values);

  /** @type {Map<string, unknown>} */
  const changes = new Map();
  /** Copy the changes together. With `isAll`, they replace the whole copy. */
  function copy(isAll = false) {
    const changed = [...changes];
    changes.clear();
    count = Math.max(count, localCount()) + 1;
    setLocalCount(count);
    const store = spare.transaction(VALUES, "readwrite").objectStore(VALUES);
    if (isAll) store.clear();
    for (const [name, value] of changed) {
      if (value === null) store.delete(name);
      else store.put(value, name);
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
    if (!changes.size) queueMicrotask(copy);
    changes.set(name, value);
  }
  addEventListener("stored", note, { signal: listening.signal });
  // The browser closes the copy when someone clears the site's data.
  spare.onclose = spare.onversionchange = () => {
    listening.abort();
    spare.close();
  };
}
