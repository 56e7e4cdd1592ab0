// What this device remembers: its seats and its player's preferences.

import { stored } from "../store/stored.js";

const TABLES = `tables${location.pathname}`;
const HIDDEN = `hidden${location.pathname}`;
const MOST_HIDDEN = 200;

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export const preference = (name, otherwise) => stored(name, otherwise).value;

/** @param {string} name @param {unknown} value */
export const prefer = (name, value) => stored(name, value).set(value);

/**
 * @typedef {Record<string, {tickets: any[], over?: boolean,
 *   gone?: boolean, at?: number}>} Tables
 */
const tables = () => structuredClone(preference(TABLES, /** @type {Tables} */ ({})));

const now = () => Date.now() / 1000;

/** The tokens held for a table. @param {string} code */
export const ticketsFor = (code) => tables()[code]?.tickets ?? [];

/** @param {string} code @param {any[]} tickets */
export function keepTickets(code, tickets) {
  const all = tables();
  if (tickets.length) all[code] = { at: now(), ...all[code], tickets };
  else delete all[code];
  prefer(TABLES, all);
}

/** @param {string} code @param {any} ticket */
export function addTicket(code, { token, name, host }) {
  const others = ticketsFor(code).filter((held) => held.token !== token);
  keepTickets(code, [...others, { token, name, host }]);
}

/** Drop a token from every table. @param {string} token */
export function dropToken(token) {
  for (const [code, { tickets }] of Object.entries(tables())) {
    const kept = tickets.filter((held) => held.token !== token);
    if (kept.length < tickets.length) keepTickets(code, kept);
  }
}

/**
 * Note that a table's game is over, or that the server does not have it.
 * @param {string} code @param {{over?: boolean, gone?: boolean}} marks
 */
export function markTable(code, marks) {
  const all = tables();
  if (all[code]) Object.assign(all[code], marks);
  prefer(TABLES, all);
}

/** The tables that this device holds tokens for, newest first. */
export const heldTables = () =>
  Object.entries(tables())
    .map(([code, table]) => ({ code, ...table }))
    .reverse();

/** The codes of the games that were taken off the home page. */
export const hiddenCodes = () =>
  preference(HIDDEN, /** @type {string[]} */ ([]));

/** @param {string} code @param {boolean} hidden */
export function hideTable(code, hidden) {
  const others = hiddenCodes().filter((other) => other !== code);
  prefer(HIDDEN, hidden ? [code, ...others].slice(0, MOST_HIDDEN) : others);
}
