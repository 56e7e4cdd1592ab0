// Drafts of decks were kept in one value for all players, and had no ids.
import { newId } from "../../net/client.js";
import { storedFor } from "../stored.js";

/**
 * @param {Record<string, Record<string, {pairs: unknown[]}>>} old By a
 *   player's token, and then by a deck's id or "new".
 */
export function upgrade(old) {
  for (const [token, byDeck] of Object.entries(old)) {
    for (const [key, { pairs, ...rest }] of Object.entries(byDeck)) {
      const deck = key === "new" ? null : key;
      const rows = pairs.map((sides) => ({ id: newId(), sides }));
      const draft = { ...rest, id: newId(), deck, rows, removed: [] };
      const usual = deck ? `${deck}/edit` : key;
      storedFor(token, "drafts", {}).update((all) => ({
        ...all,
        [usual in all ? `new/${key}` : usual]: { ...draft, uploads: [] },
      }));
    }
  }
}
