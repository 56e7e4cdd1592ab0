// Opening a table, and going to it.
import { get, postOnce } from "../net/client.js";
import { fromHere } from "../ui/address.js";
import { GAMES } from "./games.js";
import { chosenLevel, levelChoice } from "./levels.js";
import { asPlayer } from "./players.js";
import { keepLink } from "./seats.js";

export const HUMAN = "human";

/**
 * @typedef {{game: string, seats: string[], rules: string, options: object,
 *   invited?: number[]}} Wanted
 * @typedef {import("./players.js").DevicePlayer} DevicePlayer
 */

/**
 * Open a table with a player as its host, who takes a seat if given a name.
 * @param {Wanted} _ @param {DevicePlayer} player @param {string | null} name
 */
export function openTable({ options, ...table }, player, name) {
  const { request, pauseMs } = GAMES[table.game];
  const host = { name, player: player.token };
  const body = { ...table, ...host, pause_ms: pauseMs, ...request(options) };
  return postOnce("tables", {
    body: /** @type {Call<"post", "tables">["body"]} */ (body),
  });
}

/**
 * Open a table as a player, who takes a seat unless this screen only shows it,
 * and return its address.
 * @param {Wanted} table @param {DevicePlayer} player
 */
export async function open(table, player, sits = true) {
  const name = sits ? player.name : null;
  const { code, token } = await openTable(table, player, name);
  // On a screen for all to see, the player's own token would show their hand
  // once they sat down on their phone.
  if (!sits) keepLink(player.token, code, token);
  return `#${code}`;
}

/** The level that the active player asked for, or that suits them. */
export const levelFor = async (
  /** @type {string} */ game,
  /** @type {string} */ token,
) => chosenLevel(game) || (await get("me", { token })).levels[game];

/**
 * Start at once against the computer: a usual game, or as `more` says.
 * @param {string} game @param {string} level
 * @param {{opponents?: number, rules?: string, options?: object}} more
 */
export function playComputer(game, level = "", more = {}) {
  const { opponents = 1, rules = GAMES[game].rules[0].value } = more;
  const options = { ...GAMES[game].quickOptions, ...more.options };
  const chosen = chosenLevel(game);
  const here = fromHere();
  return asPlayer(null, async (player) => {
    // The choice may have been made before there was a player to keep it.
    levelChoice(game).set(chosen);
    const opponent = level || (await levelFor(game, player.token));
    const seats = [HUMAN, ...Array(opponents).fill(opponent)];
    here.go(await open({ game, seats, rules, options }, player));
  });
}
