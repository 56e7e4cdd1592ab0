// Converting the drafts and the class links that earlier releases stored.
import { devicePlayers } from "../../../app/players.js";
import { newId } from "../../../net/client.js";
import { storedFor } from "../../../store/stored.js";

/**
 * Drafts were kept in one value for all players, and had no ids.
 * @param {Record<string, Record<string, {pairs: unknown[]}>>} old By a
 *   player's token, and then by a deck's id or "new".
 */
export function drafts(old) {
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

/** Class links were listed for the whole device. @param {{id: string}[]} old */
export function classLinks(old) {
  const tokens = devicePlayers().map(({ token }) => token);
  for (const token of tokens.length ? tokens : [""]) {
    storedFor(token, "class-links", old).update((own) => [
      ...new Map([...own, ...old].map((link) => [link.id, link])).values(),
    ]);
  }
}
