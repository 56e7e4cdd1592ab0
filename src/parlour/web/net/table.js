// A table for a screen: each version in turn, held long enough to be seen.
import { GAMES } from "../app/games.js";
import { reason, useEffect, useMemo, useRef, useState } from "../ui/html.js";
import { completed } from "./brief.js";
import { follow } from "./live.js";
import { pacer } from "./pacer.js";

/** @typedef {import("./pacer.js").Shown} Shown */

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
  const paced = useMemo(
    () => pacer(show, (state) => GAMES[state.game].hold(state)),
    [],
  );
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
