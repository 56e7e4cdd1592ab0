// Keeping up with a sheet, as its keeper if a player on this device is that.
import { devicePlayers, trySync } from "../../../../app/players.js";
import {
  BAD_TOKEN,
  NOT_FOUND,
  request,
  statusOf,
} from "../../../../net/api.js";
import { reason, useEffect, useRef, useState } from "../../../../ui/html.js";

const POLL_MS = 1200;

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
  const [trouble, setTrouble] = useState("");
  const [isGone, setGone] = useState(false);
  const known = useRef(seen);

  /** Show an answer, unless a later one came first. @param {Seen} next */
  function take(next) {
    if (known.current && next.state.version < known.current.state.version) {
      return;
    }
    known.current = next;
    setSeen(next);
  }

  async function look() {
    const before = known.current;
    if (!before) return take(await firstLook(code));
    const path = `sheets/${code}?known=${before.state.version}`;
    const state = await request(path, before.token);
    if (!state || known.current !== before) return;
    // Even an earlier version counts: the store may be from a backup.
    known.current = null;
    take({ state, token: before.token });
  }

  useEffect(() => {
    let wanted = true;
    async function poll() {
      if (!wanted) return;
      try {
        if (!document.hidden || !known.current) await look();
        setTrouble("");
      } catch (error) {
        if (statusOf(error) === NOT_FOUND) return setGone(true);
        if (statusOf(error) === BAD_TOKEN) known.current = null;
        setTrouble(reason(error));
      }
      setTimeout(poll, POLL_MS);
    }
    poll();
    return () => {
      wanted = false;
    };
  }, []);
  return { seen, take, trouble, isGone };
}
