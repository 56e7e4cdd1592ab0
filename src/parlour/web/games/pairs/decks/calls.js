// Calls about decks, as whoever is playing on this device.
import { activePlayer, syncPlayers } from "../../../app/players.js";
import { mayPass } from "../../../net/answer.js";
import { BAD_TOKEN, request, statusOf } from "../../../net/api.js";
import { reason, useEffect, useState } from "../../../ui/html.js";

const RETRY_MS = 2000;

/**
 * GET a path. A player whom the server has lost still sees what anyone may.
 * @param {string} path
 */
export async function get(path) {
  try {
    return await request(path, activePlayer()?.token);
  } catch (error) {
    if (statusOf(error) !== BAD_TOKEN) throw error;
    await syncPlayers();
    return request(path, activePlayer()?.token);
  }
}

/** @param {string} path @param {object} body */
export const post = (path, body = {}) =>
  request(path, activePlayer()?.token, body);

/**
 * Fetch a path until the server is reached, and then `every` so many ms.
 * @param {string | null} path @param {number} [every]
 */
export function useFetched(path, every) {
  const [got, setGot] = useState({
    found: /** @type {any} */ (null),
    problem: "",
  });
  useEffect(() => {
    let timer = 0;
    let wanted = true;
    async function ask() {
      if (!path || !wanted) return;
      try {
        const found = await get(path);
        if (wanted) setGot({ found, problem: "" });
        if (every) timer = setTimeout(ask, every);
      } catch (error) {
        if (wanted) setGot((old) => ({ ...old, problem: reason(error) }));
        if (mayPass(error)) timer = setTimeout(ask, RETRY_MS);
      }
    }
    setGot({ found: null, problem: "" });
    ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path]);
  return got;
}
