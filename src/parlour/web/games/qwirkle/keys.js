// Playing Qwirkle by keyboard.
import { useLayoutEffect, useRef } from "../../ui/html.js";
import { useShortcuts } from "./listening.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @typedef {ReturnType<typeof import("./turn.js").useTurn>} Turn */

/**
 * Give the game its keys, and a way to move the focus after the next render.
 * @param {Turn} turn @param {Held[]} hand
 * @param {(held: Held, byKey: boolean) => void} tap
 */
export function useKeys(turn, hand, tap) {
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  const wanted = useRef(/** @type {string[]} */ ([]));
  // The control that the latest key was pressed on.
  const used = useRef(/** @type {HTMLElement | null} */ (null));
  const focus = (/** @type {string[]} */ ...first) => (wanted.current = first);
  /** @param {string} selector @returns {HTMLElement[]} */
  const all = (selector) => [
    ...(root.current?.querySelectorAll(/** @type {"a"} */ (selector)) ?? []),
  ];
  useLayoutEffect(() => {
    wanted.current.flatMap(all)[0]?.focus({ preventScroll: true });
    wanted.current = [];
    // A control that is removed or disabled would leave the focus nowhere.
    const { current: last } = used;
    const gone = last && (!last.isConnected || last.matches(":disabled"));
    const adrift = [document.body, last].includes(
      /** @type {HTMLElement} */ (document.activeElement),
    );
    if (gone && adrift) {
      all(".slot")[0]?.focus({ preventScroll: true });
      used.current = null;
    }
  });

  useShortcuts(({ key, shiftKey, target: here }) => {
    used.current = root.current?.contains(here) ? here : null;
    const held = hand[Number(key) - 1];
    if (held) tap(held, true);
    else if (key.toLowerCase() === "p") turn.confirm();
    else if (key === "Backspace" || key === "Escape") {
      if (key === "Escape") turn.clear();
      else turn.undo();
      focus(".slot");
    } else if (ARROWS[key] && !shiftKey) {
      const group = all(here.matches(".slot") ? ".slot" : ".target");
      const next = (group.indexOf(here) + ARROWS[key]) % group.length;
      if (group.includes(here)) group.at(next)?.focus({ preventScroll: true });
    }
  });
  return { root, focus };
}
