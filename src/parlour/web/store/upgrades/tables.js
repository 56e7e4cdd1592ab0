// Earlier releases kept tickets for each table, which were the device's own.
import { devicePlayers, knownAs, lostPlayers } from "../../app/players.js";
import { linksOf, NOBODY, share } from "../../app/seats.js";
import { storedHere } from "../stored.js";

/** @typedef {{token: string, name: string | null, host?: boolean}} Ticket */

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
 * @param {Record<string, {tickets: Ticket[], over?: boolean, at?: number}>} old
 */
export function upgrade(old) {
  const players = [...devicePlayers(), ...lostPlayers()].map((p) => p.token);
  for (const [code, table] of Object.entries(old)) {
    const { tickets = [], over: isOver = false, at = 0 } = table;
    const seated = tickets.filter((t) => t.name && players.includes(t.token));
    if (seated.length > 1) share(code, seated);
    for (const ticket of tickets.filter((t) => !players.includes(t.token))) {
      const link = { code, token: ticket.token, at, isOver };
      linksOf(ownerOf(ticket, isOver)).update((links) => [link, ...links]);
    }
  }
  // A game that was only hidden kept its other players waiting. It is listed
  // again, where it can be ended.
  storedHere("hidden", null).set(null);
}
