// A deck that is being written, which this device keeps until it is saved.
import { prefer, preference } from "../../../app/memory.js";
import { activePlayer, devicePlayers } from "../../../app/players.js";

export const NEW = "new";
const DRAFTS = `deck-drafts${location.pathname}`;

/**
 * `list` is text that was typed or pasted, and is not yet among the pairs. An
 * empty second side stands for one just like the first.
 * @typedef {{title: string, languages: string[], pairs: DeckSide[][],
 *   list: string, version: number | null}} Draft
 */

/** By a player's token, and then by the deck's id. */
const drafts = () =>
  preference(DRAFTS, /** @type {Record<string, Record<string, Draft>>} */ ({}));

/** @param {string} id @returns {Draft | undefined} */
export const storedDraft = (id) => drafts()[activePlayer()?.token ?? ""]?.[id];

/** The photos in the drafts of every deck but one. @param {string} id */
export function photosInOtherDrafts(id) {
  const own = Object.entries(drafts()[activePlayer()?.token ?? ""] ?? {});
  const sides = own.flatMap(([key, { pairs }]) => (key === id ? [] : pairs));
  const ids = sides.flat().flatMap((s) => (typeof s === "string" ? [] : s));
  return [...new Set(ids.map(({ picture }) => picture))];
}

/**
 * Keep a draft, or with none drop it.
 * @param {string} id @param {Draft} [to]
 */
export function storeDraft(id, to) {
  const all = drafts();
  const kept = devicePlayers().map(({ token }, index) => [
    token,
    index ? all[token] : { ...all[token], [id]: to },
  ]);
  prefer(DRAFTS, Object.fromEntries(kept));
}

/** @param {DeckSide} side */
export const isBlank = (side) => typeof side === "string" && !side.trim();

/** @param {DeckSide[]} pair */
const inShort = ([first, second]) =>
  JSON.stringify(first) === JSON.stringify(second)
    ? [first, ""]
    : [first, second];

/** @param {DeckSide[]} pair */
export const inFull = ([first, second]) => [
  first,
  isBlank(second) ? first : second,
];

/** @param {FoundDeck | null} deck @returns {Draft} */
export const draftOf = (deck) => ({
  title: deck?.title ?? "",
  languages: deck?.languages ?? ["", ""],
  pairs: deck?.pairs.map(inShort) ?? [],
  list: "",
  version: deck?.version ?? null,
});

/** Add those that are new. @param {Draft} draft @param {DeckSide[][]} more */
export function withPairs(draft, more) {
  const old = draft.pairs.filter((pair) => !pair.every(isBlank));
  const known = new Set(old.map((pair) => JSON.stringify(pair)));
  const fresh = more.map(inShort).filter((p) => !known.has(JSON.stringify(p)));
  return { ...draft, pairs: [...old, ...fresh] };
}
