// The games to list: the active player's, and seats held by this device alone.
import { BAD_TOKEN, getState, NOT_FOUND, statusOf } from "../net/api.js";
import { reason, useEffect, useState } from "../ui/html.js";
import { heldTables, markTable } from "./memory.js";
import {
  activePlayer,
  devicePlayers,
  getMe,
  lostPlayers,
  trySync,
} from "./players.js";

const REFRESH_MS = 5000;
// Each costs a request, so only the latest are asked for.
const MOST_FINISHED_ON_DEVICE = 10;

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
    return [{ ...state, scores: view?.scores ?? [], turn, at, kept: true }];
  } catch (error) {
    // The tokens stay, since the table may be in another data folder.
    if (statusOf(error) === NOT_FOUND) markTable(code, { gone: true });
    return [];
  }
}

/** Fetch the games whose seats came by a link, or before there were players. */
async function deviceGames() {
  const owned = [...devicePlayers(), ...lostPlayers()].map((p) => p.token);
  const held = heldTables().filter(
    ({ gone, tickets }) =>
      !gone && !tickets.some(({ token }) => owned.includes(token)),
  );
  const wanted = [
    ...held.filter(({ over }) => !over),
    ...held.filter(({ over }) => over).slice(0, MOST_FINISHED_ON_DEVICE),
  ];
  return (await Promise.all(wanted.map(look))).flat();
}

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

  useEffect(() => {
    refresh();
    deviceGames().then(setOnDevice);
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  const own = me?.tables ?? [];
  const others = onDevice.filter(
    ({ code }) => !own.some((t) => t.code === code),
  );
  const games = [...own, ...others].sort((a, b) => b.at - a.at);
  return { me, games, problem, loaded: loads > 0 };
}
