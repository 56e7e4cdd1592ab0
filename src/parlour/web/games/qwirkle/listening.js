// Hearing events on the window, since a press or a key can end up anywhere.
import { useEffect, useRef } from "../../ui/html.js";

/**
 * Give these events to the latest `hear`, while the component is drawn.
 * @template {keyof WindowEventMap} Type
 * @param {Type[]} types @param {(event: WindowEventMap[Type]) => unknown} hear
 */
export function useListening(types, hear) {
  const latest = useRef(hear);
  latest.current = hear;
  useEffect(() => {
    const stop = new AbortController();
    for (const type of types) {
      addEventListener(type, (e) => latest.current(e), { signal: stop.signal });
    }
    return () => stop.abort();
  }, []);
}
