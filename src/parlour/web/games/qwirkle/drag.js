// Carrying a tile: along the rack, to the board, across it, and back.
import { useRef, useState } from "../../ui/html.js";
import { DRAG_PX, distance, noFling, pointOf } from "./camera.js";
import { useListening } from "./listening.js";

// A dragged tile rides above a finger, which would otherwise hide it.
const FINGER_LIFT_PX = 44;

/**
 * A tile in the air. `place` is the rack's slot under the pointer, if any.
 * @typedef {{held: Held, at: Point, place: number | null}} Carried
 */

/**
 * @param {number} slots How many tiles the rack has.
 * @param {{onMove(carried: Carried): void,
 *   onDrop(held: Held, cell: Cell | null): void}} to
 */
export function useDrag(slots, to) {
  const rack = useRef(/** @type {HTMLElement | null} */ (null));
  const press = useRef(
    /** @type {{held: Held, from: Point, pointer: number} | null} */ (null),
  );
  // The board sets this to what finds the cell that a screen point means.
  const cellAt = useRef(/** @type {(at: Point) => Cell | null} */ (() => null));
  const moved = useRef(false);
  const [carried, setCarried] = useState(/** @type {Carried | null} */ (null));

  /** @param {Point} point */
  function placeAt({ x, y }) {
    const box = rack.current?.getBoundingClientRect();
    if (!box || y < box.top || x < box.left) return null;
    const place = Math.floor(((x - box.left) / box.width) * slots);
    return Math.min(place, slots - 1);
  }

  useListening(["pointermove", "pointerup", "pointercancel"], (event) => {
    const point = pointOf(event);
    if (press.current?.pointer !== event.pointerId) return;
    const { held, from } = press.current;
    const lift = event.pointerType === "touch" ? FINGER_LIFT_PX : 0;
    const at = { x: point.x, y: point.y - lift };
    const now = { held, at, place: placeAt(point) };
    if (event.type !== "pointermove") {
      press.current = null;
      setCarried(null);
      const cell = now.place === null ? cellAt.current(at) : null;
      if (moved.current && event.type === "pointerup") to.onDrop(held, cell);
      // The click that ends a drag comes first, and must not count as a tap.
      setTimeout(() => {
        moved.current = false;
      });
    } else if (moved.current || distance(from, point) >= DRAG_PX) {
      moved.current = true;
      setCarried(now);
      to.onMove(now);
    }
  });

  return {
    rack,
    cellAt,
    carried,
    moved,
    /** The handlers that let an element be dragged. @param {Held} held */
    handle: ({ id, tile }) => ({
      /** @param {PointerEvent} event */
      onPointerDown(event) {
        if (event.button || !event.isPrimary) return;
        const pointer = event.pointerId;
        press.current = { held: { id, tile }, from: pointOf(event), pointer };
        moved.current = false;
      },
      onTouchMove: noFling(() => moved.current),
    }),
  };
}
