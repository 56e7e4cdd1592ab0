// How far a player has got at each table on this device: in its moves, and in
// its messages.
import { storedFor } from "../store/stored.js";

const MOST_TABLES = 100;

/** @typedef {{code: string, moves?: number, message?: number}} Bookmark */

/** @param {string} token A player's own. @param {string} code */
export function bookmarkAt(token, code) {
  const all = storedFor(token, "bookmarks", /** @type {Bookmark[]} */ ([]));
  const own = all.value.find((each) => each.code === code);
  return {
    moves: own?.moves ?? 0,
    message: own?.message ?? 0,
    /** @param {Omit<Bookmark, "code">} further */
    moveTo: (further) =>
      all.update((old) =>
        [
          { ...old.find((each) => each.code === code), ...further, code },
          ...old.filter((each) => each.code !== code),
        ].slice(0, MOST_TABLES),
      ),
  };
}
