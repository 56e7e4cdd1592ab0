// Whose seats this device may show at a table: the active player's, and those
// of the people who sat down with them to pass the device round.
import {
  BAD_TOKEN,
  get,
  mayPass,
  newId,
  nullIf,
  postAgain,
} from "../net/client.js";
import { storedFor, storedHere } from "../store/stored.js";
import {
  activePlayer,
  devicePlayers,
  isPrivate,
  keepPlayer,
  newPlayer,
} from "./players.js";

// So many of a player's latest tables are remembered as shared.
const MOST_SHARED = 100;
// So many of a player's latest links are tried at a rematch.
const MOST_TRIED = 5;
/** Stands for a player's token while a link has yet to be given to one. */
export const NOBODY = "";

/**
 * A table's own token, which a player uses there in place of theirs. It came
 * by a link to someone's seat, or it hosts a screen that only shows the board.
 * @typedef {{code: string, token: string, at: number, isOver?: boolean}} Link
 * @typedef {import("./players.js").DevicePlayer} DevicePlayer
 */

/** A player's links, the latest first. @param {string} owner */
export const linksOf = (owner) =>
  storedFor(owner, "links", /** @type {Link[]} */ ([]));

/** @param {string} owner @param {string} code @param {string} token */
export function keepLink(owner, code, token) {
  dropLink(owner, code, token);
  const link = { code, token, at: Date.now() / 1000 };
  linksOf(owner).update((links) => [link, ...links]);
}

/** @param {string} owner @param {string} code @param {string} [token] */
export function dropLink(owner, code, token) {
  linksOf(owner).update((links) =>
    links.filter((l) => l.code !== code || (token && l.token !== token)),
  );
}

/** The codes of the tables at which a player shares this device. */
const sharedBy = (/** @type {string} */ owner) =>
  storedFor(owner, "shared", /** @type {string[]} */ ([]));

/**
 * Have these players pass this device round at a table.
 * @param {string} code @param {{token: string}[]} players
 */
export function share(code, players) {
  for (const { token } of players) {
    sharedBy(token).update((codes) =>
      [...new Set([code, ...codes])].slice(0, MOST_SHARED),
    );
  }
}

/** The active player, and whoever sat down with them. @param {string} code */
export function companyAt(code) {
  const active = activePlayer();
  if (!active) return [];
  const sharing = devicePlayers().filter(({ token }) =>
    sharedBy(token).value.includes(code),
  );
  return sharing.includes(active) ? sharing : [active];
}

/** The token by which a player is known at a table. @param {string} code */
export function seatToken(code, player = activePlayer()) {
  if (!player) return null;
  const link = linksOf(player.token).value.find((l) => l.code === code);
  return (link ?? player).token;
}

/**
 * Fetch a table as a token's holder. Return null if it holds nothing there.
 * @param {string} code @param {string | null} token
 */
export const lookAt = (code, token) =>
  get("tables/{code}", { code, token, brief: true }).catch(nullIf(BAD_TOKEN));

/**
 * Return a player's place at a table, or null if they have none.
 * @param {string} code @param {DevicePlayer} player
 * @returns {Promise<Place | null>}
 */
export async function placeOf(code, player) {
  const token = seatToken(code, player) ?? player.token;
  const state = await lookAt(code, token);
  if (state) {
    const name = state.seat === null ? null : state.players[state.seat].name;
    return { player: player.token, token, name, host: state.host };
  }
  if (token === player.token) return null;
  dropLink(player.token, code, token);
  return placeOf(code, player);
}

/**
 * A request to become a table's guest, which is kept until it is answered. It
 * may have started the game, and then no form is left to send it again.
 * @typedef {{code: string, token: string | null, name: string,
 *   isActive: boolean, id: string}} GuestRequest
 */
const askedGuest = storedHere(
  "asked-guest",
  /** @type {GuestRequest?} */ (null),
);

/** @param {GuestRequest} request */
async function becomeGuest({ code, token, name, isActive, id }) {
  const call = { code, token, body: { name, request_id: id } };
  try {
    const made = await postAgain("tables/{code}/guests", call);
    const guest = { ...made, name: name.trim(), member: false };
    if (!isActive) share(code, [...companyAt(code), guest]);
    const kept = await keepPlayer(guest, isActive);
    askedGuest.set(null);
    return kept;
  } catch (error) {
    if (!mayPass(error)) askedGuest.set(null);
    throw error;
  }
}

/**
 * Return the way to make a player for a table. On a private server that is a
 * guest, who comes by a seat's token, or else takes a free seat.
 * @param {string} code @param {string | null} token
 * @returns {import("./players.js").Maker}
 */
export const newcomerAt =
  (code, token = null) =>
  (name, isActive) => {
    if (!isPrivate()) return newPlayer(name, isActive);
    const last = askedGuest.value;
    const isRepeat =
      last?.code === code && last.token === token && last.name === name;
    const id = isRepeat ? last.id : newId();
    const request = { code, token, name, isActive, id };
    askedGuest.set(request);
    return becomeGuest(request);
  };

/** Finish taking a guest's seat, if the answer has not come. */
async function resumeGuest(/** @type {string} */ code) {
  const request = askedGuest.value;
  if (request?.code !== code || request.token) return;
  await becomeGuest(request).catch((error) => {
    if (mayPass(error)) throw error;
  });
}

/** Bring to a rematch the company and the links of the games before it. */
async function carryOver(/** @type {string} */ code) {
  const previous = (await lookAt(code, null))?.previous;
  if (!previous) return;
  if (companyAt(previous).length > 1) share(code, companyAt(previous));
  for (const player of companyAt(code)) {
    if (seatToken(code, player) !== player.token) continue;
    const held = new Set(linksOf(player.token).value.map(({ token }) => token));
    const tokens = [seatToken(previous, player), ...held].slice(0, MOST_TRIED);
    for (const token of new Set(tokens)) {
      if (!token || !held.has(token) || !(await lookAt(code, token))) continue;
      keepLink(player.token, code, token);
      break;
    }
  }
}

/** Return the places of a table's company. @param {string} code */
export async function findPlaces(code) {
  await resumeGuest(code);
  const owner = activePlayer()?.token ?? NOBODY;
  if (linksOf(owner).value.length || sharedBy(owner).value.length) {
    await carryOver(code);
  }
  const places = companyAt(code).map((player) => placeOf(code, player));
  return (await Promise.all(places)).filter((place) => place !== null);
}
