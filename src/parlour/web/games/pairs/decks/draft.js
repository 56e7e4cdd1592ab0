// Decks that are being written. This device keeps each until it is saved.
import { newId, nullIf, post } from "../../../net/client.js";
import { storedFor } from "../../../store/stored.js";

const REFUSED = 422;
const FIRST_VERSION = 1;

/**
 * An empty second side stands for one just like the first.
 * @typedef {{id: string, sides: DeckSide[]}} Row
 */
/**
 * A photo that has not arrived at its side of its row.
 * @typedef {{id: string, row: string, index: number, name: string,
 *   problem?: string}} Upload
 */
/**
 * `deck` and `version` name the saved deck that the draft changes, if any.
 * `list` is text that is not yet among the rows, `removed` has the ids of rows
 * that can be put back, and `unanswered` is a save that may have arrived.
 * @typedef {{id: string, deck: string | null, version: number | null,
 *   title: string, languages: string[], rows: Row[], removed: string[],
 *   uploads: Upload[], list: string, unanswered?: DeckData}} Draft
 */
/** @typedef {(old: Draft) => Partial<Draft> | null} Change Null drops it. */
/** @typedef {ReturnType<typeof draftAt>} KeptDraft */

/** A player's drafts, by what follows "#decks/" in their addresses. */
export const draftsOf = (token = "") =>
  storedFor(token, "drafts", /** @type {Record<string, Draft>} */ ({}));

/** An address that no draft has. */
export const newAddress = () => `new/${newId()}`;

/**
 * Return a hold on one draft, whatever the screen shows by the time of its use.
 * @param {string} token @param {string} address
 */
export const draftAt = (token, address) => ({
  token,
  /** @type {() => Draft | undefined} */
  read: () => draftsOf(token).value[address],
  /** @param {Change} how @param {Draft} [start] In case none is kept yet. */
  change: (how, start) =>
    draftsOf(token).update(({ [address]: kept, ...all }) => {
      const old = kept ?? (start && { ...start, id: newId() });
      const changed = old && how(old);
      if (changed) all[address] = { ...old, ...changed };
      return Object.keys(all).length ? all : null;
    }),
});

/** @param {DeckSide} side */
export const isBlank = (side) => typeof side === "string" && !side.trim();

/** @param {DeckSide} side */
export const isPicture = (side) => typeof side !== "string";

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) =>
  JSON.stringify(one) === JSON.stringify(other);

/** @param {DeckSide[]} pair */
const inShort = ([first, second]) => [
  first,
  isSame(first, second) ? "" : second,
];

/** @param {DeckSide[]} sides @returns {Row} */
export const newRow = (sides = ["", ""]) => ({ id: newId(), sides });

/** @param {FoundDeck | null} deck @returns {Draft} */
export const draftOf = (deck) => ({
  id: "",
  deck: deck?.version ? deck.id : null,
  version: deck?.version ?? null,
  title: deck?.title ?? "",
  languages: deck?.languages ?? ["", ""],
  // Two tabs that open one deck must give its rows the same ids.
  rows: deck?.pairs.map((p, n) => ({ id: `${n}`, sides: inShort(p) })) ?? [],
  removed: [],
  uploads: [],
  list: "",
});

/** @param {Draft} draft */
export const shownRows = ({ rows, removed }) =>
  rows.filter(({ id }) => !removed.includes(id));

/** The photos that the shown rows lack. @param {Draft} draft */
export const awaited = ({ uploads, removed }) =>
  uploads.filter(({ row }) => !removed.includes(row));

/** The deck that a draft would be saved as. @param {Draft} draft */
export const contentOf = (draft) => ({
  title: draft.title,
  languages: draft.languages,
  pairs: shownRows(draft)
    .filter(({ sides }) => !sides.every(isBlank))
    .map(({ sides: [a, b] }) => [a, isBlank(b) ? a : b]),
});

/** The rows, and the pairs that are new. @param {Draft} draft */
export function withPairs(draft, /** @type {DeckSide[][]} */ pairs) {
  const known = new Set(shownRows(draft).map((r) => JSON.stringify(r.sides)));
  const fresh = pairs.map(inShort).filter((p) => !known.has(JSON.stringify(p)));
  return [...draft.rows, ...fresh.map((sides) => newRow(sides))];
}

/** @param {Row} row @param {number} index @param {DeckSide} to */
export const withSide = ({ id, sides }, index, to) => ({
  id,
  sides: sides.map((side, n) => (n === index ? to : side)),
});

/**
 * Save a draft, and return its deck's id. The draft is dropped, unless it has
 * more by then than was sent.
 * @param {KeptDraft} kept @param {Draft} draft
 */
export async function save({ token, change }, draft) {
  let { deck, version } = draft;
  /** @param {DeckData} content */
  async function send(content) {
    change(() => ({ unanswered: content }));
    const body = { ...content, request_id: draft.id };
    const answer = await (deck && version
      ? post("decks/{id}", { id: deck, token, body: { ...content, version } })
      : post("decks", { token, body }));
    // A repeated request gets the deck with any later changes by other devices.
    version = deck ? answer.version : FIRST_VERSION;
    deck = answer.id;
    change(() => ({ deck, version, unanswered: undefined }));
  }
  const content = contentOf(draft);
  // Only a repeat of the unanswered save tells which version to build on.
  if (draft.unanswered) await send(draft.unanswered).catch(nullIf(REFUSED));
  await send(content);
  change((now) => {
    const hasMore = now.list.trim() || awaited(now).some((u) => !u.problem);
    return hasMore || !isSame(contentOf(now), content) ? {} : null;
  });
  return deck;
}
