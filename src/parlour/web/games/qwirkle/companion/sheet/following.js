// Keeping up with a sheet, as its keeper if a player on this device is that.
import { devicePlayers, trySync } from "../../../../app/players.js";
import {
  BAD_TOKEN,
  NOT_FOUND,
  request,
  statusOf,
} from "../../../../net/api.js";
import { follow } from "../../../../net/live.js";
import { reason, useEffect, useRef, useState } from "../../../../ui/html.js";

const RETRY_MS = 1200;

/** @typedef {{state: SheetState, token: string | null}} Seen */

/** @param {string} code @returns {Promise<Seen>} */
async function firstLook(code) {
  /** @type {Seen | null} */
  let active = null;
  for (const { token } of devicePlayers()) {
    try {
      const seen = { state: await request(`sheets/${code}`, token), token };
      if (seen.state.keeper) return seen;
      active ??= seen;
    } catch (error) {
      if (statusOf(error) !== BAD_TOKEN) throw error;
      await trySync();
    }
  }
  return active ?? { state: await request(`sheets/${code}`), token: null };
}

/** @param {string} code */
export function useFollowing(code) {
  const [seen, setSeen] = useState(/** @type {Seen | null} */ (null));
  const [failure, setFailure] = useState(/** @type {unknown} */ (null));
  const line = useRef(/** @type {Line<SheetState> | null} */ (null));
  const isGone = statusOf(failure) === NOT_FOUND;
  const token = seen?.token;

  useEffect(() => {
    if (seen || isGone) return;
    const look = () => firstLook(code).then(setSeen, setFailure);
    const timer = setTimeout(look, failure ? RETRY_MS : 0);
    return () => clearTimeout(timer);
  }, [!seen, failure]);

  useEffect(() => {
    if (token === undefined) return;
    line.current = follow(`sheets/${code}`, token, {
      onState: (/** @type {SheetState} */ state) => setSeen({ state, token }),
      onTrouble: setFailure,
      // Looking again finds another player, or that the sheet is gone.
      onRefused: () => setSeen(null),
    });
    return line.current.stop;
  }, [token]);

  /** Show the answer to a change, perhaps as another player. */
  function take(/** @type {Seen} */ next) {
    if (next.token === token) return line.current?.take(next.state);
    // Left open, the old line could bring the old token back.
    line.current?.stop();
    setSeen(next);
  }

  return { seen, take, trouble: failure ? reason(failure) : "", isGone };
}
