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
  if (!state.history_start) return state;
  const followsOn = known?.view && state.version === known.version + 1;
  return followsOn ? withHistory(state, known) : null;
}

/** @param {State} brief @param {State} known Has the earlier moves. */
function withHistory(brief, known) {
  const earlier = known.view.history.slice(0, brief.history_start);
  const history = [...earlier, ...brief.view.history];
  const view = /** @type {View} */ ({ ...brief.view, history });
  return { ...brief, history_start: 0, view };
}

/** Whether the table is over, or waits for this seat. @param {State} state */
const isIdle = ({ status, seat, view }) =>
  status === "over" || (status === "playing" && view.turn === seat);

/**
 * Follow a table from a place at it, or as a spectator.
 * @param {string} code @param {Place | undefined} place
 * @param {{hold(state: State): Hold | null,
 *   onRefused(status: number): void, onArrived?(state: State): void}} to
 *   `onArrived` hears of each version at once, however late it is shown.
 */
export function useTable(code, place, { hold, onRefused, onArrived }) {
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
      onState(state) {
        onArrived?.(state);
        paced.add(state);
      },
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
    lastMessage: pulse?.last_message ?? 0,
    isLeft: Boolean(pulse?.left),
    trouble,
    line,
    goOn: paced.goOn,
    /** Show some earlier versions again. @param {State[]} briefs */
    replay(briefs) {
      const { state } = shown;
      if (!state || !briefs.length) return;
      paced.replay(briefs.map((brief) => withHistory(brief, state)));
    },
  };
}
