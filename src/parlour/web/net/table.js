// A table for a screen: each version in turn, held long enough to be seen.
import { reason, useEffect, useMemo, useRef, useState } from "../ui/html.js";
import { follow } from "./live.js";
import { pacer } from "./pacer.js";

/** @typedef {import("./pacer.js").Shown} Shown */

/**
 * A brief state holds only the latest moves, so that its size stays flat.
 * Return it with its whole history, if the state before it gives that.
 * @param {State} state @param {State | null} known
 * @returns {State | null}
 */
function completed(state, known) {
  const { view, version, history_start } = state;
  if (!history_start) return state;
  if (!known?.view || version !== known.version + 1) return null;
  const earlier = known.view.history.slice(0, history_start);
  const history = [...earlier, ...view.history];
  const whole = /** @type {View} */ ({ ...view, history });
  return { ...state, history_start: 0, view: whole };
}

/** Whether the table is over, or waits for this seat. @param {State} state */
const isIdle = ({ status, seat, view }) =>
  status === "over" || (status === "playing" && view.turn === seat);

/**
 * Follow a table from a place at it, or as a spectator.
 * @param {string} code @param {Place | undefined} place
 * @param {{hold(state: State): Hold | null,
 *   onRefused(status: number): void}} to
 */
export function useTable(code, place, { hold, onRefused }) {
  const [shown, show] = useState(
    /** @type {Shown} */ ({ state: null, caption: null }),
  );
  const [pulse, setPulse] = useState(/** @type {Pulse | null} */ (null));
  const [trouble, setTrouble] = useState("");
  const line = useRef(/** @type {Line<State> | null} */ (null));
  const paced = useMemo(() => pacer(show, hold), []);
  useEffect(() => paced.stop, []);
  // A socket keeps the seat that it began with, and a host can sit down later.
  useEffect(() => {
    line.current = follow(`tables/${code}`, place?.token ?? null, {
      completed,
      isIdle,
      onState: paced.add,
      onPulse: setPulse,
      onTrouble: (error) => setTrouble(error ? reason(error) : ""),
      onRefused,
    });
    return line.current.stop;
  }, [place?.token, place?.name]);
  return {
    ...shown,
    connected: pulse?.connected ?? [],
    preparing: Boolean(pulse?.preparing),
    trouble,
    line,
    goOn: paced.goOn,
  };
}
