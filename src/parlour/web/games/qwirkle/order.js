// The order of the tiles on a rack, which outlasts a reload.
import { stored } from "../../store/stored.js";
import { useMemo, useRef, useState } from "../../ui/html.js";

// Only the racks that changed last are kept, so that storage stays small.
const MOST_RACKS = 24;
/** Oldest first. */
const racks = stored(
  "racks",
  /** @type {{name: string, tiles: string[]}[]} */ ([]),
);

/**
 * Keep each seat's tiles in the order that its player chose.
 * @param {State<QwirkleView>} state
 * @returns {[Held[], (id: number, place: number) => void]}
 */
export function useHand({ code, seat, view }) {
  const name = `${code}/${seat}`;
  const hands = useRef(/** @type {Map<string, Held[]>} */ (new Map())).current;
  const lastId = useRef(0);
  const [reorders, setReorders] = useState(0);
  const hand = useMemo(() => {
    const hold = (/** @type {string} */ tile) => ({
      tile,
      id: ++lastId.current,
    });
    const all = Array.isArray(racks.value) ? racks.value : [];
    const left = all.find((rack) => rack.name === name);
    const before = hands.get(name) ?? left?.tiles.map(hold) ?? [];
    const drawn = [...view.hand];
    const kept = before.filter(({ tile }) => {
      const index = drawn.indexOf(tile);
      return index >= 0 && drawn.splice(index, 1);
    });
    const now = [...kept, ...drawn.map(hold)];
    hands.set(name, now);
    // A lesson, or a review of a file, has no table to come back to.
    if (code && now.length) {
      const rack = { name, tiles: now.map(({ tile }) => tile) };
      racks.set(
        [...all.filter((one) => one !== left), rack].slice(-MOST_RACKS),
      );
    }
    return now;
  }, [view.hand.join(), name, reorders]);

  /** @param {number} id @param {number} place */
  function reorder(id, place) {
    const order = hand.filter((held) => held.id !== id);
    order.splice(Math.max(0, place), 0, ...hand.filter((h) => h.id === id));
    hands.set(name, order);
    setReorders((count) => count + 1);
  }
  return [hand, reorder];
}
