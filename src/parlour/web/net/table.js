// A table for a screen: each version in turn, held long enough to be seen.
import { GAMES } from "../app/games.js";
import { reason, useEffect, useMemo, useRef, useState } from "../ui/html.js";
import { completed } from "./brief.js";
import { follow } from "./live.js";

// Further behind than this, catching up matters more than watching.
const MOST_QUEUED = 6;
// For someone who takes their time, the computer can get whole turns ahead.
const MOST_QUEUED_UNHURRIED = 200;
// Enough for the screen to draw a version before the next replaces it.
const FRAME_MS = 60;

/** @typedef {{state: State | null, caption: string | null}} Shown */

/** Return a queue that paces versions. @param {(now: Shown) => void} show */
function pacer(show) {
  /** @type {State[]} */
  const queue = [];
  /** @type {State | null} */
  let state = null;
  let timer = 0;
  let isShowing = false;
  let most = MOST_QUEUED;

  function next() {
    const before = state?.view?.history.length ?? -1;
    const arrived = queue.shift();
    state = arrived ?? state;
    const moved = arrived?.view && arrived.view.history.length > before;
    const hold = moved ? GAMES[arrived.game].hold(arrived) : null;
    show({ state, caption: hold?.caption ?? null });
    if (hold) most = hold.unhurried ? MOST_QUEUED_UNHURRIED : MOST_QUEUED;
    isShowing = Boolean(arrived);
    const ms = hold?.ms ?? FRAME_MS;
    if (arrived && Number.isFinite(ms)) timer = setTimeout(next, ms);
  }

  return {
    /** @param {State} latest */
    add(latest) {
      if (queue.push(latest) > most) queue.splice(0, most);
      if (!isShowing) next();
    },
    goOn() {
      clearTimeout(timer);
      next();
    },
    stop: () => clearTimeout(timer),
  };
}

/**
 * Follow a table as the holder of a token, or as a spectator.
 * @param {string} code @param {string | null} token
 * @param {(status: number) => void} onRefused
 */
export function useTable(code, token, onRefused) {
  const [shown, show] = useState(
    /** @type {Shown} */ ({ state: null, caption: null }),
  );
  const [connected, setConnected] = useState(/** @type {number[]} */ ([]));
  const [preparing, setPreparing] = useState(false);
  const [trouble, setTrouble] = useState("");
  const line = useRef(/** @type {Line<State> | null} */ (null));
  const paced = useMemo(() => pacer(show), []);
  useEffect(() => paced.stop, []);
  useEffect(() => {
    line.current = follow(`tables/${code}`, token, {
      completed,
      onState: paced.add,
      onPulse(pulse) {
        setConnected(pulse.connected);
        setPreparing(Boolean(pulse.preparing));
      },
      onTrouble: (error) => setTrouble(error ? reason(error) : ""),
      onRefused,
    });
    return line.current.stop;
  }, [token]);
  return { ...shown, connected, preparing, trouble, line, goOn: paced.goOn };
}
