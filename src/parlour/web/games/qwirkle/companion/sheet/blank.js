// A sheet in points that is begun with no network. It is a blank sheet and the
// changes in the outbox, the first of which opens it on the server.
import { NOBODY } from "../../../../app/seats.js";
import { newId, takeOverId } from "../../../../net/client.js";
import {
  allChanges,
  discardAt,
  queue,
  unsentChanges,
} from "../../../../store/outbox.js";
import { sheetsAtHand } from "./writing.js";

/** Until it has a code, such a sheet has this word, a slash and a random id. */
export const BEGUN = "begun";
const SHEETS = "#sheet/";

/** @param {import("./writing.js").Change} opening @returns {SheetState} */
export function blankSheet({ address, call }) {
  /** @type {{names: string[], first: number}} */
  const { names, first } = call.body;
  return {
    code: address.slice(SHEETS.length),
    version: 0,
    revision: 0,
    status: "playing",
    mode: "points",
    keeper: true,
    seat: null,
    names,
    claimed: names.map(() => false),
    first,
    turn: first,
    scores: names.map(() => 0),
    turns: [],
    counts: null,
    ending: null,
    winners: [],
    can_undo: false,
    can_redo: false,
    undos: [],
    redos: [],
    next: null,
    bonus: 6,
    qwirkle_points: 12,
    copies: 3,
  };
}

/** The openings of a player's sheets, by whether the server has all of each. */
function openings(/** @type {string} */ token, /** @type {boolean} */ isSent) {
  const unsent = new Set(unsentChanges(token).map(({ address }) => address));
  return allChanges(token).filter(
    ({ path, address }) => path === "sheets" && unsent.has(address) !== isSent,
  );
}

/**
 * Queue the opening of a sheet, and return the sheet's address.
 * @param {{body: {player?: string}}} call
 */
export function beginOffline(call) {
  const token = call.body.player ?? NOBODY;
  for (const { address } of openings(token, true)) discardAt(token, address);
  const id = takeOverId("sheets", call);
  const address = `${SHEETS}${BEGUN}/${newId()}`;
  queue(token, { id, address, path: "sheets", call, opens: true });
  return address;
}

/** The sheets that a player can go on with offline. @param {string} token */
export function unfinishedSheets(token) {
  const begun = openings(token, false);
  const served = sheetsAtHand(token).filter(
    ({ code, status }) =>
      status !== "over" && !begun.some(({ made }) => made === code),
  );
  return [...begun.map(blankSheet), ...served];
}
