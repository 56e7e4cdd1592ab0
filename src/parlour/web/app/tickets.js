// Which of this device's tokens hold seats at a table.
import { BAD_TOKEN, getState, NOT_FOUND, statusOf } from "../net/api.js";
import { keepTickets, ticketsFor } from "./memory.js";
import { devicePlayers } from "./players.js";

// How many rematches back to look for the tokens that hold the same seats.
const MOST_REMATCHES = 30;

/**
 * Ask whose a token is at a table. Return no ticket if it is nobody's.
 * @param {string} code @param {string} token @returns {Promise<Ticket[]>}
 */
export async function identify(code, token) {
  try {
    const { seat, players, host } = await getState(code, token, true);
    return [{ token, name: seat === null ? null : players[seat].name, host }];
  } catch (error) {
    if (statusOf(error) === BAD_TOKEN) return [];
    throw error;
  }
}

/** @param {string} code @param {{token: string}[]} holders */
async function identifyAll(code, holders) {
  const found = holders.map(({ token }) => identify(code, token));
  return (await Promise.all(found)).flat();
}

/** The tickets held for the games that led to this one. @param {string} code */
async function inherited(code) {
  try {
    let { previous } = await getState(code, null, true);
    for (let back = 0; previous && back < MOST_REMATCHES; back++) {
      const held = ticketsFor(previous);
      if (held.length) return await identifyAll(code, held);
      ({ previous } = await getState(previous, null, true));
    }
  } catch (error) {
    // An earlier table may have been pruned. Following this one will tell.
    if (statusOf(error) !== NOT_FOUND) throw error;
  }
  return [];
}

/**
 * Keep the tickets to use at a table. Return them, and the `spare` ones of
 * players who share this device but may be playing on their own.
 * @param {string} code
 */
export async function findTickets(code) {
  let tickets = ticketsFor(code);
  // A rematch leaves out whoever resigned.
  if (tickets.some(({ carried }) => carried)) {
    tickets = await identifyAll(code, tickets);
  }
  if (!tickets.length) tickets = await inherited(code);
  const players = devicePlayers();
  const untried = players.filter(
    (player) => !tickets.some(({ token }) => token === player.token),
  );
  const found = (await identifyAll(code, untried)).filter(
    ({ name }) => !name || !tickets.some((held) => held.name === name),
  );
  // A screen that was set up to show only the board must stay that way.
  const onlyShows = tickets.some(({ host, name }) => host && !name);
  const active = found.filter(
    ({ token }) => token === players[0].token && !onlyShows,
  );
  // The last is the default, and that may be a link which was just opened.
  tickets = [...active, ...tickets];
  if (!tickets.length) tickets = found.slice(0, 1);
  keepTickets(code, tickets);
  return { tickets, spare: found.filter((one) => !tickets.includes(one)) };
}
