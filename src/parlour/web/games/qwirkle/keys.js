// Playing Qwirkle by keyboard.
import { useLayoutEffect, useRef } from "../../ui/html.js";
import { useShortcuts } from "./listening.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Give the game its keys. Return handlers for the rack and the board, which
 * move the focus on after a key.
 * @param {Turn} turn @param {Held[]} hand
 */
export function useKeys(turn, hand) {
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  // Where the focus goes after the next render: to the first that is there.
  const wanted = useRef(/** @type {string[]} */ ([]));
  // The control that the latest key was pressed on.
  const used = useRef(/** @type {HTMLElement | null} */ (null));
  const focus = (/** @type {string[]} */ ...first) => (wanted.current = first);
  /** @param {string} selector @returns {HTMLElement[]} */
  const all = (selector) => [
    ...(root.current?.querySelectorAll(/** @type {"a"} */ (selector)) ?? []),
  ];
  // A hint leaves the focus on the button that would follow it.
  useLayoutEffect(() => {
    if (!turn.hinted) return;
    focus(turn.hinted.passes ? ".actions .pass" : ".actions .primary");
  }, [turn.hinted]);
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

  /** @param {Held} held @param {boolean} byKey */
  function onTap(held, byKey) {
    turn.tap(held);
    if (byKey) focus(".target");
  }

  /** @param {Cell} cell @param {boolean} byKey */
  function onCell(cell, byKey) {
    turn.put(cell);
    if (byKey) focus(".slot:not(.away, .misfit)", ".actions .primary");
  }

  useShortcuts(({ key, shiftKey, target: here }) => {
    used.current = root.current?.contains(here) ? here : null;
    const held = hand[Number(key) - 1];
    if (held) onTap(held, true);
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
  return { root, onTap, onCell };
}
