// The active player's games, kept up to date so that a turn shows by itself.
import { get, NOT_FOUND, nullIf } from "../net/client.js";
import { useRead } from "../net/read.js";
import { storedFor } from "../store/stored.js";
import { activePlayer } from "./players.js";
import { keepLink, linksOf, lookAt, NOBODY } from "./seats.js";

const EVERY = { every: 5000 };
// Each costs a request, so only the latest are asked for.
const MOST_FINISHED_LINKS = 10;

/**
 * `isLoose` marks a seat that came by a link, and is nobody's yet.
 * @typedef {Schemas["ListedTable"] & {isLoose?: boolean}} Listed
 */

/**
 * @param {string} owner @param {import("./seats.js").Link} link
 * @returns {Promise<Listed[]>}
 */
async function listLink(owner, { code, token, at, isOver }) {
  // The link stays, since the table may be in another data folder.
  const state = await lookAt(code, token).catch(nullIf(NOT_FOUND));
  const links = linksOf(owner);
  const hasEnded = !state || state.status === "over";
  if (hasEnded !== Boolean(isOver)) {
    links.update((all) =>
      all.map((l) => (l.code === code ? { ...l, isOver: hasEnded } : l)),
    );
  }
  if (!state) return [];
  const { rematch, view, status } = state;
  if (rematch && !links.value.some((link) => link.code === rematch)) {
    if (await lookAt(rematch, token)) keepLink(owner, rematch, token);
  }
  const turn = view && status === "playing" ? view.turn : null;
  const known = { at, kept: true, sheet: false, isLoose: owner === NOBODY };
  return [{ ...state, ...known, turn, scores: view?.scores ?? [] }];
}

/** @param {string} owner */
async function listLinks(owner) {
  const links = linksOf(owner).value;
  const latest = [
    ...links.filter(({ isOver }) => !isOver),
    ...links.filter(({ isOver }) => isOver).slice(0, MOST_FINISHED_LINKS),
  ];
  return (await Promise.all(latest.map((l) => listLink(owner, l)))).flat();
}

/** One row for each table, the newest first. @param {Listed[]} tables */
export const newestFirst = (tables) =>
  tables
    .filter(({ code }, n) => tables.findIndex((t) => t.code === code) === n)
    .sort((a, b) => b.at - a.at);

/** What a site lists while its Python starts. @param {string} token */
export const lastListing = (token) =>
  storedFor(token, "listing", /** @type {Schemas["Me"]?} */ (null));

export function useListing() {
  const token = activePlayer()?.token;
  const me = useRead(token ? () => get("me", { token }) : null, [token], EVERY);
  const known = me.data ?? (token ? lastListing(token).value : null);
  const owners = token ? [token, NOBODY] : [NOBODY];
  const linked = useRead(
    async () => (await Promise.all(owners.map(listLinks))).flat(),
    [owners, owners.map((owner) => linksOf(owner).value.length)],
    EVERY,
  );
  return {
    me: known,
    games: newestFirst([...(known?.tables ?? []), ...(linked.data ?? [])]),
    problem: me.problem,
    reload() {
      me.reload();
      linked.reload();
    },
  };
}
