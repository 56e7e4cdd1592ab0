// Converting the seats and the levels that earlier releases stored.
import { storedFor, storedHere } from "../store/stored.js";
import { devicePlayers, knownAs, lostPlayers } from "./players.js";
import { linksOf, NOBODY, share } from "./seats.js";

/** @typedef {{token: string, name: string | null, host?: boolean}} Ticket */

/** @param {string} token */
const isPlayers = (token) =>
  [...devicePlayers(), ...lostPlayers()].some((p) => p.token === token);

/**
 * Return whose a table's own token is. A seat in play is nobody's until the
 * table has asked, and can then join that player's record.
 * @param {Ticket} ticket @param {boolean} isOver
 */
function ownerOf({ name, host }, isOver) {
  const first = devicePlayers().at(0);
  if (host && !name) return first?.token ?? NOBODY;
  return (isOver && name && knownAs(name)?.token) || NOBODY;
}

/**
 * Tickets were the device's own, and not a player's.
 * @param {Record<string, {tickets: Ticket[], over?: boolean, at?: number}>} old
 */
export function tables(old) {
  for (const [code, table] of Object.entries(old)) {
    const { tickets = [], over: isOver = false, at = 0 } = table;
    const seated = tickets.filter((t) => t.name && isPlayers(t.token));
    if (seated.length > 1) share(code, seated);
    for (const ticket of tickets.filter((t) => !isPlayers(t.token))) {
      const link = { code, token: ticket.token, at, isOver };
      linksOf(ownerOf(ticket, isOver)).update((links) => [link, ...links]);
    }
  }
  // A game that was only hidden kept its other players waiting. It is listed
  // again, where it can be ended.
  storedHere("hidden", null).set(null);
}

/** @param {Record<string, string>} old By a game, a space and a token. */
export function levels(old) {
  for (const [key, level] of Object.entries(old)) {
    const [game, token] = key.split(" ");
    if (!token || isPlayers(token))
      storedFor(token, `level.${game}`, "").set(level);
  }
}
