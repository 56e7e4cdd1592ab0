// Converting, once, what earlier releases left in this device's storage.
import { statusOf } from "../net/client.js";
import { isAllStored, storedHere } from "./stored.js";

/**
 * By the name of an old value, the module that converts it. A tab that still
 * has the old page open can write the value again, so each adds to what is
 * there.
 * @type {Record<string, () => Promise<{upgrade(old: any): unknown}>>}
 */
const UPGRADES = {
  tables: () => import("./upgrades/tables.js"),
  levels: () => import("./upgrades/levels.js"),
  sheets: () => import("./upgrades/sheets.js"),
  "class-decks": () => import("./upgrades/class-decks.js"),
  "deck-drafts": () => import("./upgrades/deck-drafts.js"),
};

/** Convert each old value, and remove it once its new form is stored. */
export async function upgradeStorage() {
  for (const [name, load] of Object.entries(UPGRADES)) {
    const old = storedHere(name, null);
    if (old.value === null) continue;
    try {
      await (await load()).upgrade(old.value);
      if (isAllStored()) old.set(null);
    } catch (error) {
      // One that must ask the server is tried again at the next screen.
      if (statusOf(error) === null) throw error;
    }
  }
}
