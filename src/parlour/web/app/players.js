// The players who use this device, and which one of them is playing now.

import {
  BAD_TOKEN,
  dropUnanswered,
  get,
  post,
  postAgain,
  postOnce,
  statusOf,
} from "../net/client.js";
import { HAS_SERVER } from "../net/host.js";
import { dropStoredFor, storedFor, storedHere } from "../store/stored.js";
import { ask, cancellation } from "../ui/question.js";
import { t } from "../ui/words.js";
import { UNNAMED } from "./names.js";
import { mayBecome } from "./pins.js";

export { UNNAMED };

// As many as the server's cookie holds.
const MOST_PLAYERS = 40;

/**
 * `lost` marks a token that the server does not know. It is kept, since the
 * server may only have been started on another data folder. `unchosen` marks a
 * player who came first in the list only because another left it. A pupil has
 * a `class_id`, and as a guest stays on the device only while active. The `id`
 * is missing until `checkPlayers` has had an answer. `member` is false for a
 * pupil, and for a player who came to a private server by a table's link.
 * @typedef {{token: string, name: string, id?: number, lost?: boolean,
 *   unchosen?: boolean, class_id?: string | null, isGuest?: boolean,
 *   teaches?: boolean, member?: boolean}} DevicePlayer
 * @typedef {(name: string, isActive: boolean) => Promise<DevicePlayer>} Maker
 */

/** The active player comes first. It is null until the cookie has been read. */
const players = storedHere("players", /** @type {DevicePlayer[]?} */ (null));

/** Whether the server is private, as it last said. */
const privacy = storedHere("private", false);

export const isPrivate = () => HAS_SERVER && privacy.value;

/** @param {DevicePlayer} player */
export const isMember = ({ member, class_id }) => member !== false && !class_id;

/** Whether the server lets a player make games, decks and the like. */
export const mayMake = (player = activePlayer()) =>
  !isPrivate() || Boolean(player && isMember(player));

/** The token for a call that needs one only on a private server. */
export const entryToken = () => (isPrivate() ? activePlayer()?.token : null);

const everyone = () => players.value ?? [];

export const devicePlayers = () => everyone().filter(({ lost }) => !lost);

export const lostPlayers = () => everyone().filter(({ lost }) => lost);

/** Who is playing. Nobody takes that player's place without being chosen. */
export function activePlayer() {
  const first = everyone().at(0);
  return first?.lost || first?.unchosen ? undefined : first;
}

/**
 * Return a value of the active player's own, which nobody else here is shown.
 * @template T @param {string} name @param {T} initial
 */
export const ownValue = (name, initial) =>
  storedFor(activePlayer()?.token ?? "", name, initial);

/** What to call a player. @param {{name: string}} player */
export const nameOf = ({ name }) =>
  name === UNNAMED ? t("Unnamed player") : name;

/** The name to offer in a form. */
export function usualName() {
  const name = activePlayer()?.name ?? "";
  return name === UNNAMED ? "" : name;
}

/** If the browser has lost its storage, get its players from the cookie. */
export async function restorePlayers() {
  if (players.value || !HAS_SERVER) return;
  const restored = await get("device/restore");
  privacy.set(restored.private ?? null);
  players.update((latest) => latest ?? restored.players);
}

/**
 * Renew the cookie, and learn each player's name and whether they exist. If
 * the server cannot be reached, the next visit does it.
 */
export async function checkPlayers() {
  const before = players.value?.slice(0, MOST_PLAYERS);
  if (!before) return;
  const body = { tokens: before.map(({ token }) => token) };
  const found = await post("device/remember", { body }).catch(() => null);
  /** @param {DevicePlayer} player */
  function checked(player) {
    const { token, name, unchosen, isGuest } = player;
    const isAsSent = before?.some((p) => p.token === token && p.name === name);
    if (!found || !isAsSent) return player;
    const known = found.players.find((p) => p.token === token);
    return known ? { ...known, unchosen, isGuest } : { ...player, lost: true };
  }
  if (found) privacy.set(found.private ?? null);
  // Storage that was cleared meanwhile stays so, for the cookie to restore.
  players.update((latest) => latest?.map(checked) ?? null);
  dropPupils();
}

/** Take off the pupils who must type a code again to come back. */
function dropPupils() {
  const active = activePlayer();
  for (const player of everyone().filter(({ class_id }) => class_id)) {
    // A device that two pupils use is shared, whatever the first one said.
    const isShared = player.isGuest || active?.class_id;
    if (player.lost || (isShared && player !== active)) drop(player);
  }
}

/** @param {DevicePlayer} player @param {boolean} isActive */
export async function keepPlayer(player, isActive) {
  const { token, name, class_id, isGuest, teaches } = player;
  // Otherwise the cookie would be written without those whom it holds.
  if (!players.value) await restorePlayers();
  players.update((all) => {
    const others = (all ?? []).filter((other) => other.token !== token);
    const { id, member } = {
      ...all?.find((p) => p.token === token),
      ...player,
    };
    const kept = { token, name, id, member, class_id, isGuest, teaches };
    return isActive ? [kept, ...others] : [...others, kept];
  });
  dropPupils();
  await checkPlayers();
  return { token, name };
}

/**
 * Take a player off this device. The server keeps them.
 * @param {DevicePlayer} player
 */
export async function removePlayer(player) {
  drop(player);
  await checkPlayers();
}

/** @param {DevicePlayer} player */
function drop({ token }) {
  players.update((all) =>
    (all ?? [])
      .map((other, n) => (n ? { ...other, unchosen: true } : other))
      .filter((other) => other.token !== token),
  );
  dropStoredFor(token);
  dropUnanswered(token);
}

/** On a private server, a member invites whom they add to their device. */
async function ownInvitation() {
  if (!isPrivate() || !mayMake()) return undefined;
  const token = activePlayer()?.token;
  const { link } = await post("me/invitations", { token });
  return link.split("/").at(-1);
}

/** @type {Maker} */
export async function newPlayer(name, isActive) {
  await restorePlayers();
  const body = { name, invitation: await ownInvitation() };
  const { token } = await postOnce("players", { body });
  return keepPlayer({ token, name: name.trim() }, isActive);
}

/** @param {DevicePlayer} player @param {string} name */
export async function renamePlayer({ token }, name) {
  await postAgain("me/name", { token, body: { name } });
  return keepPlayer({ token, name: name.trim() }, true);
}

/** The player here who has a name, in any case. @param {string} name */
export function knownAs(name) {
  const tidy = (/** @type {string} */ typed) =>
    typed.normalize().trim().replace(/\s+/g, " ").toLowerCase();
  return devicePlayers().find((player) => tidy(player.name) === tidy(name));
}

/** Ask whether the unnamed player is the one who typed a name. */
const isTheUnnamed = (/** @type {string} */ name) =>
  ask({
    title: t("Was that you, {name}?", { name: name.trim() }),
    text: t(
      "Someone has played on this device without giving a name. If that was " +
        "you, what they played and made becomes yours.",
    ),
    yes: t("Yes, that was me"),
    no: t("No, I am new here"),
  });

/**
 * Return the player who is to play under a name, and make them the active one.
 * With no name, that is whoever is active.
 * @param {string | null} name @param {Maker} make
 */
async function playerFor(name, make) {
  await restorePlayers();
  const active = activePlayer();
  if (name === null) return active ?? make(UNNAMED, true);
  const known = knownAs(name);
  if (known && known === active) return known;
  if (known && !(await mayBecome(known))) throw cancellation();
  if (known) return keepPlayer(known, true);
  if (active?.name !== UNNAMED) return make(name, true);
  const isSame = await isTheUnnamed(name);
  if (isSame === null) throw cancellation();
  return isSame ? renamePlayer(active, name) : make(name, true);
}

/**
 * Act as that player. If their token was voided meanwhile, start afresh.
 * @template T
 * @param {string | null} name @param {(player: DevicePlayer) => Promise<T>} act
 * @param {Maker} make Makes the player, if this device has none of that name.
 */
export async function asPlayer(name, act, make = newPlayer) {
  try {
    return await act(await playerFor(name, make));
  } catch (error) {
    if (statusOf(error) !== BAD_TOKEN) throw error;
    await checkPlayers();
    return act(await playerFor(name, make));
  }
}
