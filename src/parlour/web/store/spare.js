// A spare copy of a site's stored values, in IndexedDB. A browser takes up to a
// minute to put localStorage on its disk. If it were killed meanwhile, the
// site would keep its games, and lose the players' tokens that open them.
import { connect, resultOf } from "../browser/database.js";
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

const transact = connect(NAME, [VALUES]);

/** @param {IDBObjectStore} store @returns {Promise<Record<string, unknown>>} */
async function readSpare(store) {
  const [names, values] = await Promise.all([
    resultOf(store.getAllKeys()),
    resultOf(store.getAll()),
  ]);
  return Object.fromEntries(names.map((name, n) => [name, values[n]]));
}

/** @param {IDBObjectStore} store @param {[string, unknown][]} entries */
function putAll(store, entries) {
  for (const [name, value] of entries) {
    if (value === null || value === undefined) store.delete(name);
    else store.put(value, name);
    if (isRefused(name)) store.put(true, ONLY_HERE + name);
    else store.delete(ONLY_HERE + name);
  }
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
  const kept = await transact(VALUES, "readonly", readSpare);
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
    const counted = Math.max(count, localCount()) + 1;
    count = counted;
    setLocalCount(counted);
    transact(VALUES, "readwrite", async (store) => {
      const hadCount = resultOf(store.count(COUNT));
      if (isAll) store.clear();
      putAll(store, changed);
      store.put(counted, COUNT);
      // If the browser cleared the copy, the changes must not pass for all.
      if (!(await hadCount)) putAll(store, Object.entries(storedValues()));
    }).catch(() => {
      // On a full disk, a later change must not make a stale copy look newer.
      for (const [name] of changed) changes.set(name, storedValues()[name]);
    });
  }

  // A tab that closed may have left its last change out of the copy.
  for (const entry of Object.entries(storedValues())) changes.set(...entry);
  copy(true);
  addEventListener("stored", (event) => {
    const [name, value] = /** @type {CustomEvent} */ (event).detail;
    queueMicrotask(() => changes.size && copy());
    changes.set(name, value);
  });
}
