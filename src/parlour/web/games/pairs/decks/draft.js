// Decks that are being written. This device keeps each until it is saved.
import { mayPass, newId, nullIf, post } from "../../../net/client.js";
import { t, tn } from "../../../ui/words.js";
import * as store from "./draft-store.js";

export const LONGEST_TEXT = 80;
export const MOST_PAIRS = 10_000;
const REFUSED = 422;
const FIRST_VERSION = 1;
// Every row of a long list stores its id, so those ids are short.
const LIST_ID_LETTERS = 8;

/**
 * An empty second side stands for one just like the first, unless the row came
 * from a list as half a pair.
 * @typedef {{id: string, sides: DeckSide[], isHalf?: boolean}} Row
 */
/**
 * A photo that has not arrived at its side of its row. `isOwnRow` says that the
 * row was added for this photo.
 * @typedef {{id: string, row: string, index: number, name: string,
 *   isOwnRow?: boolean, problem?: string}} Upload
 */
/** @typedef {{row: string, index: number, picture: string}} RemovedPhoto */
/**
 * `deck` and `version` name the saved deck that the draft changes, if any.
 * `list` is text that is not yet among the rows, `file` names such a file, and
 * `choices` say how to read either. `removed` has what can be put back: rows'
 * ids, and photos. `unanswered` is a save that may have arrived.
 * @typedef {{id: string, deck: string | null, version: number | null,
 *   title: string, languages: string[], rows: Row[],
 *   removed: (string | RemovedPhoto)[],
 *   uploads: Upload[], list: string, file?: string,
 *   choices?: import("./list-reading.js").Choices,
 *   unanswered?: DeckData}} Draft
 */
/** @typedef {(old: Draft) => Partial<Draft> | null} Change Null drops it. */
/** @typedef {ReturnType<typeof draftAt>} KeptDraft */

/** A player's drafts, by what follows "#decks/" in their addresses. */
export const draftsOf = (token = "") => ({
  /** @returns {Record<string, Draft>} */
  get value() {
    const entries = store
      .addressesOf(token)
      .map((address) => [address, store.readDraft(token, address)]);
    return Object.fromEntries(entries);
  },
});

/** An address that no draft has. */
export const newAddress = () => `new/${newId()}`;

/**
 * Return a hold on one draft, whatever the screen shows by the time of its use.
 * @param {string} token @param {string} address
 */
export const draftAt = (token, address) => ({
  token,
  file: store.fileOf(token, address),
  read: () => store.readDraft(token, address),
  isUnkept: () => store.isUnkept(token, address),
  /** @param {Change} how @param {Draft} [start] In case none is kept yet. */
  change(how, start) {
    const kept = store.latestDraft(token, address);
    const old = kept ?? (start && { ...start, id: newId() });
    if (!old) return;
    const changed = how(old);
    if (changed) store.writeDraft(token, address, { ...old, ...changed });
    else store.dropDraft(token, address);
  },
});

/** @param {DeckSide} side */
export const isBlank = (side) => typeof side === "string" && !side.trim();

/** @param {DeckSide} side */
export const isPicture = (side) => typeof side !== "string";

/** @param {Row} row */
export const isEmpty = ({ sides }) => sides.every(isBlank);

/** Whether a row's side must be filled in. @param {Row} row */
export function isLacking(row, /** @type {number} */ index) {
  const side = row.sides[index];
  if (isPicture(side)) return isBlank(side.description);
  return isBlank(side) && Boolean(!index || row.isHalf) && !isEmpty(row);
}

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) =>
  typeof one === "string"
    ? one === other
    : JSON.stringify(one) === JSON.stringify(other);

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
export function shownRows({ rows, removed }) {
  const gone = new Set(removed);
  return gone.size ? rows.filter(({ id }) => !gone.has(id)) : rows;
}

/** The photos that the shown rows lack. @param {Draft} draft */
export const awaited = ({ uploads, removed }) =>
  uploads.filter(({ row }) => !removed.includes(row));

/** The rows that are pairs, whole or not yet. @param {Draft} draft */
export function countPairs(draft) {
  const waiting = new Set(draft.uploads.map(({ row }) => row));
  const isPair = (/** @type {Row} */ r) => !isEmpty(r) || waiting.has(r.id);
  return shownRows(draft).filter(isPair).length;
}

/** How many more pairs a draft can take. @param {Draft} draft */
export const roomIn = (draft) => Math.max(0, MOST_PAIRS - countPairs(draft));

/** The refusal of more pairs than fit. @param {number} room */
export const noRoom = (room) =>
  room
    ? tn(
        "This deck has room for only {count} more pair. Choose fewer, and " +
          "put the rest in another deck.",
        "This deck has room for only {count} more pairs. Choose fewer, and " +
          "put the rest in another deck.",
        room,
      )
    : t("This deck is full. Put more pairs in another deck.");

/** The ids of its photos, removed ones too. @param {Draft} draft */
export const photosOf = ({ rows, removed }) => [
  ...rows.flatMap(({ sides }) => sides.filter(isPicture).map((s) => s.picture)),
  ...removed.flatMap((each) => (typeof each === "string" ? [] : each.picture)),
];

/** The deck that a draft would be saved as. @param {Draft} draft */
export const contentOf = (draft) => ({
  title: draft.title,
  languages: draft.languages,
  pairs: shownRows(draft)
    .filter((row) => !isEmpty(row))
    .map(({ sides: [a, b] }) => [a, isBlank(b) ? a : b]),
});

/**
 * Return a row for each of a list's pairs and halves that a draft lacks.
 * @param {Draft} draft @param {ListReading} reading
 */
export function freshRows(draft, { pairs, halves }) {
  const listed = [
    ...halves.map(({ place, sides }) => ({ place, sides, isHalf: true })),
    ...pairs.map((pair, place) => ({ place, sides: inShort(pair) })),
  ].sort((one, other) => one.place - other.place);
  const known = new Set(shownRows(draft).map((r) => JSON.stringify(r.sides)));
  const prefix = newId().slice(0, LIST_ID_LETTERS);
  return listed
    .filter(({ sides }) => !known.has(JSON.stringify(sides)))
    .map(({ place: _, ...row }, n) => ({ id: prefix + n, ...row }));
}

/** @param {Row} row @param {number} index @param {DeckSide} to */
export const withSide = (row, index, to) => ({
  ...row,
  sides: row.sides.map((side, n) => (n === index ? to : side)),
});

/**
 * Undo the last removal. A photo is described by the text that took its place.
 * @param {Draft} draft
 */
export function putBack({ rows, removed }) {
  const [last, rest] = [removed.at(-1), removed.slice(0, -1)];
  if (typeof last !== "object") return { removed: rest };
  const { index, picture } = last;
  /** @param {Row} row */
  function restored(row) {
    const side = row.sides[index];
    const description = isPicture(side) ? side.description : side;
    return withSide(row, index, { picture, description });
  }
  return {
    rows: rows.map((row) => (row.id === last.row ? restored(row) : row)),
    removed: rest,
  };
}

/** @param {DeckSide} side */
export const isUndescribed = (side) =>
  isPicture(side) && isBlank(side.description);

/**
 * Return a row whose photo is described by its partner's word, or the same row
 * if there is no word or no need.
 * @param {Row} row
 */
export function describedByWord(row) {
  const index = row.sides.findIndex(isUndescribed);
  if (index < 0) return row;
  const [photo, word] = [row.sides[index], row.sides[1 - index]];
  if (!isPicture(photo) || isPicture(word) || isBlank(word)) return row;
  return withSide(row, index, { ...photo, description: word });
}

/** Whether a list waits to be added. @param {Draft} draft */
export const hasList = ({ list, file }) => Boolean(file || list.trim());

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
  try {
    await send(content);
  } catch (error) {
    // A refusal is an answer, so that save need not be sent again.
    if (!mayPass(error)) change(() => ({ unanswered: undefined }));
    throw error;
  }
  change((now) => {
    const hasMore = hasList(now) || awaited(now).some((u) => !u.problem);
    return hasMore || !isSame(contentOf(now), content) ? {} : null;
  });
  return deck;
}
