// Hearing events on the window, since a press or a key can end up anywhere.
import { useLayoutEffect, useRef } from "../../ui/html.js";

/**
 * Give these events to the latest `hear`, while the component is drawn.
 * @template {keyof WindowEventMap} Type
 * @param {Type[]} types @param {(event: WindowEventMap[Type]) => unknown} hear
 */
export function useListening(types, hear) {
  const latest = useRef(hear);
  latest.current = hear;
  useLayoutEffect(() => {
    const stop = new AbortController();
    for (const type of types) {
      addEventListener(type, (e) => latest.current(e), { signal: stop.signal });
    }
    return () => stop.abort();
  }, []);
}

/**
 * Hear the keys that are meant for the screen, not a dialog or the browser.
 * @param {(event: KeyboardEvent & {target: HTMLElement}) => unknown} hear
 */
export function useShortcuts(hear) {
  useListening(["keydown"], (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    hear(/** @type {Parameters<typeof hear>[0]} */ (event));
  });
}
