// The games to list: the active player's, and seats held by this device alone.
import { BAD_TOKEN, getState, NOT_FOUND, statusOf } from "../net/api.js";
import { reason, useEffect, useState } from "../ui/html.js";
import { heldTables, markTable, ticketsFor } from "./memory.js";
import {
  activePlayer,
  devicePlayers,
  getMe,
  lostPlayers,
  trySync,
} from "./players.js";
import { carryTickets } from "./rematch.js";

const REFRESH_MS = 5000;
// Each costs a request, so only the latest are asked for.
const MOST_FINISHED_ON_DEVICE = 10;
const MOST_REFRESHED_ON_DEVICE = 5;

/** @typedef {Schemas["ListedTable"]} Listed */

/**
 * @param {ReturnType<typeof heldTables>[number]} held
 * @returns {Promise<Listed[]>}
 */
async function look({ code, tickets, over, at = 0 }) {
  try {
    const state = await getState(code, tickets[0].token, true);
    const isOver = state.status === "over";
    // Older pages marked a game as over to take it off the list.
    if (over && !isOver) return [];
    markTable(code, { over: isOver });
    const { view } = state;
    const turn = state.status === "playing" ? view.turn : null;
    const scores = view?.scores ?? [];
    const listed = { ...state, scores, turn, at, kept: true, sheet: false };
    if (!state.rematch || ticketsFor(state.rematch).length) return [listed];
    carryTickets(code, state.rematch);
    const next = { code: state.rematch, tickets, at: Date.now() / 1000 };
    return [...(await look(next)), listed];
  } catch (error) {
    // The tokens stay, since the table may be in another data folder.
    if (statusOf(error) === NOT_FOUND) markTable(code, { gone: true });
    return [];
  }
}

/** The tables whose seats came by a link, or before there were players. */
function deviceTables() {
  const owned = [...devicePlayers(), ...lostPlayers()].map((p) => p.token);
  const held = heldTables().filter(
    ({ gone, tickets }) =>
      !gone && !tickets.some(({ token }) => owned.includes(token)),
  );
  return [
    ...held.filter(({ over }) => !over),
    ...held.filter(({ over }) => over).slice(0, MOST_FINISHED_ON_DEVICE),
  ];
}

/** Those of `more` that `list` lacks. @param {Listed[]} list */
export const lacking = (list, /** @type {Listed[]} */ more) =>
  more.filter(({ code }) => !list.some((table) => table.code === code));

/** Keep the list up to date, so that a rematch or a turn shows by itself. */
export function useListing() {
  const [me, setMe] = useState(/** @type {Schemas["Me"] | null} */ (null));
  const [onDevice, setOnDevice] = useState(/** @type {Listed[]} */ ([]));
  const [problem, setProblem] = useState("");
  const [loads, setLoads] = useState(0);

  async function refresh() {
    const player = activePlayer();
    try {
      setMe(player ? await getMe(player.token) : null);
      setProblem("");
    } catch (error) {
      if (statusOf(error) === BAD_TOKEN) {
        await trySync();
        setMe(null);
      } else {
        setProblem(reason(error));
      }
    }
    setLoads((count) => count + 1);
  }

  /** @param {ReturnType<typeof heldTables>} tables */
  async function lookAt(tables) {
    const found = (await Promise.all(tables.map(look))).flat();
    setOnDevice((old) => [...found, ...lacking(found, old)]);
  }

  useEffect(() => {
    refresh();
    lookAt(deviceTables());
    const timer = setInterval(() => {
      if (document.hidden) return;
      refresh();
      lookAt(deviceTables().slice(0, MOST_REFRESHED_ON_DEVICE));
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  const own = me?.tables ?? [];
  const games = [...own, ...lacking(own, onDevice)].sort((a, b) => b.at - a.at);
  return { me, games, problem, loaded: loads > 0 };
}
