// The players who use this device. The first of them is the one playing now.
import { BAD_TOKEN, request, statusOf } from "../net/api.js";
import { dropStoredFor, storedFor } from "../store/stored.js";
import { dropToken, prefer, preference } from "./memory.js";
import { UNNAMED } from "./names.js";

export { UNNAMED };

const PLAYERS = `players${location.pathname}`;
// As many as the server's cookie holds.
const MOST_PLAYERS = 40;

/**
 * `lost` marks a token that the server does not know. It is kept, since the
 * server may only have been started on another data folder.
 * @typedef {{token: string, name: string, lost?: boolean}} DevicePlayer
 */

const stored = () =>
  preference(PLAYERS, /** @type {DevicePlayer[] | null} */ (null));

export const devicePlayers = () => (stored() ?? []).filter((p) => !p.lost);

export const lostPlayers = () => (stored() ?? []).filter((p) => p.lost);

/** @returns {DevicePlayer | undefined} */
export const activePlayer = () => devicePlayers()[0];

/**
 * Return a value of the active player's own, which nobody else here is shown.
 * @template T @param {string} name @param {T} initial
 */
export const ownValue = (name, initial) =>
  storedFor(activePlayer()?.token ?? "", name, initial);

/** The name to offer in a form. Older pages kept one, with no player. */
export function usualName() {
  const name = activePlayer()?.name ?? preference("name", "");
  return name === UNNAMED ? "" : name;
}

/** Renew the cookie, and learn each player's name and whether they exist. */
export async function syncPlayers() {
  await restorePlayers();
  const tokens = (stored() ?? []).map((p) => p.token).slice(0, MOST_PLAYERS);
  /** @type {Answer<"/api/device/remember">} */
  const { players } = await request("device/remember", null, { tokens });
  /** @param {DevicePlayer} player */
  function updated(player) {
    if (!tokens.includes(player.token)) return player;
    const known = players.find(({ token }) => token === player.token);
    return known ?? { ...player, lost: true };
  }
  // Storage that was cleared meanwhile stays so, for the cookie to restore.
  const latest = stored();
  if (latest) prefer(PLAYERS, latest.map(updated));
}

/** If the browser has lost its storage, get its players back. */
export async function restorePlayers() {
  if (stored()) return;
  /** @type {Answer<"/api/device/restore">} */
  const { players } = await request("device/restore");
  if (!stored()) prefer(PLAYERS, players);
}

/** Sync if the server can be reached; the next visit does it otherwise. */
export async function trySync() {
  if (stored()) await syncPlayers().catch(() => {});
}

/** @param {DevicePlayer} player @param {boolean} active */
export async function keepPlayer(player, active) {
  // Otherwise the cookie would be written without those whom it holds.
  await restorePlayers();
  const others = (stored() ?? []).filter((p) => p.token !== player.token);
  prefer(PLAYERS, active ? [player, ...others] : [...others, player]);
  await trySync();
  return player;
}

/**
 * Take a player off this device. The server keeps them.
 * @param {DevicePlayer} player
 */
export async function removePlayer({ token }) {
  const others = (stored() ?? []).filter((other) => other.token !== token);
  prefer(PLAYERS, others);
  prefer("name", null);
  dropToken(token);
  dropStoredFor(token);
  await trySync();
}

/** @param {string} name @param {boolean} active */
export async function newPlayer(name, active) {
  const { token } = await request("players", null, { name });
  return keepPlayer({ token, name: name.trim() }, active);
}

/** @param {DevicePlayer} player @param {string} name */
export async function renamePlayer({ token }, name) {
  await request("me/name", token, { name });
  return keepPlayer({ token, name: name.trim() }, true);
}

/** The player here who has a name, in any case. @param {string} name */
export function knownAs(name) {
  const tidy = name.trim().replace(/\s+/g, " ").toLowerCase();
  return devicePlayers().find((player) => player.name.toLowerCase() === tidy);
}

/**
 * Return the player who is to play under a name, and make them the active one.
 * With no name, that is whoever is active.
 * @param {string | null} name
 */
async function playerFor(name) {
  await restorePlayers();
  const active = activePlayer();
  if (name === null) return active ?? newPlayer(usualName() || UNNAMED, true);
  const known = knownAs(name);
  if (known)
    return known.token === active?.token ? known : keepPlayer(known, true);
  if (active?.name === UNNAMED) return renamePlayer(active, name);
  return newPlayer(name, true);
}

/**
 * Act as that player. If their token was voided meanwhile, start afresh.
 * @template T
 * @param {string | null} name @param {(player: DevicePlayer) => Promise<T>} act
 */
export async function asPlayer(name, act) {
  try {
    return await act(await playerFor(name));
  } catch (error) {
    if (statusOf(error) !== BAD_TOKEN) throw error;
    await syncPlayers();
    return act(await playerFor(name));
  }
}

/**
 * Fetch a player's name, tables and levels.
 * @param {string} token @returns {Promise<Answer<"/api/me">>}
 */
export const getMe = (token, skip = 0) => request(`me?skip=${skip}`, token);
