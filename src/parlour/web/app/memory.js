// What this device remembers: its seats and its player's preferences.

const PREFIX = "parlour.1.";
// Servers under different paths of one site share its storage.
const TABLES = `tables${location.pathname}`;
/** Holds what the browser refuses to store, until the page closes. */
const unstored = new Map();

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function preference(name, otherwise) {
  if (unstored.has(name)) return unstored.get(name) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function prefer(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unstored.set(name, value);
  }
}

/** @typedef {Record<string, {tickets: Ticket[], over?: boolean}>} Tables */
const tables = () => preference(TABLES, /** @type {Tables} */ ({}));

/** The tokens held for a table. @param {string} code */
export const ticketsFor = (code) => tables()[code]?.tickets ?? [];

/** @param {string} code @param {Ticket[]} tickets */
export function keepTickets(code, tickets) {
  const all = tables();
  if (tickets.length) all[code] = { ...all[code], tickets };
  else delete all[code];
  prefer(TABLES, all);
}

/** @param {string} code @param {Ticket} ticket */
export function addTicket(code, { token, name, host }) {
  const others = ticketsFor(code).filter((held) => held.token !== token);
  keepTickets(code, [...others, { token, name, host }]);
}

/**
 * Take a table off the list of unfinished games, or put it back.
 * @param {string} code
 */
export function markOver(code, over = true) {
  const all = tables();
  if (all[code]) all[code].over = over;
  prefer(TABLES, all);
}

/** The codes of the games that may be unfinished, newest first. */
export const unfinished = () =>
  Object.entries(tables())
    .flatMap(([code, table]) => (table.over ? [] : [code]))
    .reverse();
