// Opening a table, and going to it.
import { openTable } from "../net/api.js";
import { fromHere } from "../ui/address.js";
import { GAMES } from "./games.js";
import { chooseLevel, chosenLevel } from "./levels.js";
import { addTicket } from "./memory.js";
import { asPlayer, getMe } from "./players.js";

export const HUMAN = "human";

/**
 * @typedef {{game: string, seats: string[], rules: string, options: object}}
 *   TableChoices
 */

/**
 * Open a table as a player, who takes a seat unless this screen only shows it,
 * and return its address.
 * @param {TableChoices} choices
 * @param {import("./players.js").DevicePlayer} player
 */
export async function open(choices, player, sits = true) {
  const { game, seats, rules, options } = choices;
  const { request, pauseMs } = GAMES[game];
  const who = { name: sits ? player.name : null, player: player.token };
  const body = { game, seats, rules, pause_ms: pauseMs, ...who };
  const ticket = await openTable({ ...body, ...request(options) });
  // A player's own token is the one kept, so that a new link voids it here.
  // On a screen for all to see, it would show their hand if they sat down.
  const token = sits ? player.token : ticket.token;
  addTicket(ticket.code, { token, name: ticket.name, host: true });
  return `#${ticket.code}`;
}

/**
 * Start at once against the computer: a usual game, or as `more` says.
 * @param {string} game @param {string} level
 * @param {{opponents?: number, rules?: string, options?: object}} more
 */
export function playComputer(game, level = chosenLevel(game), more = {}) {
  const { opponents = 1, rules = GAMES[game].rules[0].value } = more;
  const options = { ...GAMES[game].quickOptions, ...more.options };
  const chosen = chosenLevel(game);
  const here = fromHere();
  return asPlayer(null, async (player) => {
    // The choice may have been made before there was a player to keep it.
    chooseLevel(game, chosen);
    const opponent = level || (await getMe(player.token)).levels[game];
    const seats = [HUMAN, ...Array(opponents).fill(opponent)];
    here.go(await open({ game, seats, rules, options }, player));
  });
}
