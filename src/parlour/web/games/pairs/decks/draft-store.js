// How a player's drafts lie in the browser's storage.
//
// One value lists the drafts, and is written again at every key. So a long
// draft has its rows in a value of their own, the base, and the list holds only
// the rows that were changed or added since the base was written.
import { devicePlayers } from "../../../app/players.js";
import { storedFor } from "../../../store/stored.js";

const MOST_CHANGED_ROWS = 300;

/** @import {Draft, Row} from "./draft.js" */

/** @param {string} token @param {string} name */
const byAddress = (token, name) =>
  storedFor(token, name, /** @type {Record<string, Draft>} */ ({}));

/** @param {string} token */
const listed = (token) => byAddress(token, "drafts");

/** The drafts that the browser had no room for. @param {string} token */
const unkept = (token) => byAddress(token, "unkept-drafts");

/** @param {string} token @param {string} address */
const baseOf = (token, address) =>
  storedFor(token, `draft-base.${address}`, /** @type {Row[]} */ ([]));

/**
 * A save that got no answer is as long as the deck, so it also lies apart.
 * @param {string} token @param {string} address
 */
const unansweredOf = (token, address) =>
  storedFor(
    token,
    `draft-save.${address}`,
    /** @type {Draft["unanswered"]} */ (undefined),
  );

/**
 * The list file that is open. It outlasts a screen, but not a reload.
 * @param {string} token @param {string} address
 */
export const fileOf = (token, address) =>
  storedFor(token, `draft-file.${address}`, /** @type {File | null} */ (null));

/** The addresses of a player's drafts. @param {string} token */
export const addressesOf = (token) =>
  Object.keys({ ...listed(token).value, ...unkept(token).value });

/**
 * Whether a draft has changes that only this tab holds.
 * @param {string} token @param {string} address
 */
export const isUnkept = (token, address) => address in unkept(token).value;

/** Return a draft to show. @param {string} token @param {string} address */
export const readDraft = (token, address) =>
  wholeDraft(token, address, listed(token).value);

/**
 * Return a draft to change, with what another tab may have just written.
 * @param {string} token @param {string} address
 */
export const latestDraft = (token, address) =>
  wholeDraft(token, address, listed(token).latest());

/**
 * @param {string} token @param {string} address
 * @param {Record<string, Draft>} entries @returns {Draft | undefined}
 */
function wholeDraft(token, address, { [address]: entry }) {
  if (isUnkept(token, address)) return unkept(token).value[address];
  if (!entry) return undefined;
  const changed = new Map(entry.rows.map((row) => [row.id, row]));
  const rows = baseOf(token, address).value.map((row) => {
    const now = changed.get(row.id);
    if (now) changed.delete(row.id);
    return now ?? row;
  });
  return {
    unanswered: unansweredOf(token, address).value,
    ...entry,
    rows: rows.concat([...changed.values()]),
  };
}

/**
 * Keep a draft. If the browser has no room, it keeps what it had, and this tab
 * holds the draft and asks before it closes.
 * @param {string} token @param {string} address @param {Draft} draft
 */
export function writeDraft(token, address, draft) {
  const isStored = offer(token, address, draft);
  if (!isStored) addEventListener("beforeunload", askIfUnkept);
  hold(token, address, isStored ? null : draft);
}

/** @param {string} token @param {string} address */
export function dropDraft(token, address) {
  listed(token).update((all) => withEntry(all, address, null));
  hold(token, address, null);
  fileOf(token, address).set(null);
  dropParts(token, address);
}

/** @param {string} token @param {string} address @param {Draft | null} draft */
function hold(token, address, draft) {
  if (!draft && !isUnkept(token, address)) return;
  unkept(token).hold(withEntry(unkept(token).value, address, draft));
}

/**
 * Store a draft, and say whether the browser took all of it.
 * @param {string} token @param {string} address @param {Draft} draft
 */
function offer(token, address, { rows, unanswered, ...rest }) {
  const all = listed(token).latest();
  const base = baseOf(token, address);
  const save = unansweredOf(token, address);
  const changed = changedRows(base.value, rows);
  const isStored =
    (changed !== null || base.offer(rows)) &&
    listed(token).offer({
      ...all,
      [address]: { ...rest, rows: changed ?? [] },
    });
  // Nothing would ever remove a base whose draft is not listed.
  if (!isStored && !(address in all)) dropParts(token, address);
  return (
    isStored && (unanswered === save.value || save.offer(unanswered ?? null))
  );
}

/**
 * Return the rows that differ from a base, or null if it is time for a new one.
 * @param {Row[]} base @param {Row[]} rows
 */
function changedRows(base, rows) {
  if (!base.every(({ id }, n) => rows[n]?.id === id)) return null;
  const changed = rows.filter((row, n) => row !== base[n]);
  return changed.length > MOST_CHANGED_ROWS ? null : changed;
}

/** @param {string} token @param {string} address */
function dropParts(token, address) {
  baseOf(token, address).set(null);
  unansweredOf(token, address).set(null);
}

/**
 * Return the drafts with one of them set or left out, or null for no drafts.
 * @param {Record<string, Draft>} drafts @param {string} address
 * @param {Draft | null} draft
 */
function withEntry({ ...drafts }, address, draft) {
  if (draft) drafts[address] = draft;
  else delete drafts[address];
  return Object.keys(drafts).length ? drafts : null;
}

/** @param {Event} event */
function askIfUnkept(event) {
  const held = devicePlayers().map(({ token }) => unkept(token).value);
  if (held.some((drafts) => Object.keys(drafts).length)) event.preventDefault();
}
