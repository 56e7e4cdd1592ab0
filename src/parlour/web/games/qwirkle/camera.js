// Which part of the board is on screen: fitted, or panned and zoomed.
import { useEffect, useRef, useState } from "../../ui/html.js";
import { useSize } from "../../ui/size.js";

// A camera's scale is in pixels to a cell.
const SMALLEST = 10;
const LARGEST = 120;
const LARGEST_FITTED = 76;
const CRAMPED = 30;
const FEWEST_CELLS = 7;
// Room around the tiles for the spots where the next can go.
const MARGIN_CELLS = 2.3;
export const DRAG_PX = 10;
const WHEEL_PX = 400;

/** @typedef {Point & {scale: number}} Camera */

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {MouseEvent} event @returns {Point} */
export const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/**
 * Left alone, a quick drag ends in an unseen fling that swallows the next tap.
 * A finger that only wobbles is let be, so that its own tap counts.
 * @param {() => boolean} dragging
 */
export const noFling = (dragging) => (/** @type {TouchEvent} */ event) =>
  dragging() && event.cancelable && event.preventDefault();

/** @param {number[]} values */
function extent(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const cells = Math.max(FEWEST_CELLS, high - low + 1 + MARGIN_CELLS);
  return { low, high, middle: (low + high) / 2, cells };
}

/**
 * Return the camera that shows `cells`.
 * @param {Cell[]} cells
 * @param {number} width
 * @param {number} height
 */
function framing(cells, width, height) {
  const shown = cells.length ? cells : [{ row: 0, column: 0 }];
  const across = extent(shown.map((cell) => cell.column));
  const down = extent(shown.map((cell) => cell.row));
  const fits = Math.min(width / across.cells, height / down.cells);
  const scale = Math.min(fits, LARGEST_FITTED);
  return { x: across.middle, y: down.middle, scale, across, down };
}

/**
 * Keep `cells` in view, until the player takes over. If that makes them too
 * small to work with, close in on `focus`.
 * @param {Cell[]} cells @param {Cell[]} focus
 */
export function useCamera(cells, focus) {
  const { ref, width, height } = useSize();
  const [manual, setManual] = useState(/** @type {Camera | null} */ (null));
  const whole = framing(cells, width, height);
  const { across, down, scale: fits } = whole;
  const cramped = fits < CRAMPED;
  const camera =
    manual ?? (cramped && focus.length ? framing(focus, width, height) : whole);
  // Several events can come between two renders.
  const latest = useRef(camera);
  latest.current = camera;
  const pointers = useRef(/** @type {Map<number, Point>} */ (new Map()));
  const dragged = useRef(false);

  /** Return where a screen point is, from the middle. @param {Point} point */
  function fromMiddle({ x, y }) {
    const box = /** @type {HTMLElement} */ (
      ref.current
    ).getBoundingClientRect();
    return { x: x - box.x - box.width / 2, y: y - box.y - box.height / 2 };
  }

  /** Move what is at `from` to `to`. @param {Point} from @param {Point} to */
  function shift(from, to, zoom = 1) {
    const { x, y, scale: old } = latest.current;
    const scale = clamp(old * zoom, Math.min(SMALLEST, fits), LARGEST);
    latest.current = {
      x: clamp(
        x + from.x / old - to.x / scale,
        across.low - 1,
        across.high + 1,
      ),
      y: clamp(y + from.y / old - to.y / scale, down.low - 1, down.high + 1),
      scale,
    };
    setManual(latest.current);
  }

  /** @param {PointerEvent} event */
  function onPointerMove(event) {
    const { current: held } = pointers;
    const [from, to] = [held.get(event.pointerId), pointOf(event)];
    if (!from || (!dragged.current && distance(from, to) < DRAG_PX)) return;
    dragged.current = true;
    ref.current?.setPointerCapture(event.pointerId);
    held.set(event.pointerId, to);
    const other = [...held.values()].find((point) => point !== to);
    if (!other) return shift(fromMiddle(from), fromMiddle(to));
    const pivot = fromMiddle(other);
    const between = (/** @type {Point} */ point) => {
      const { x, y } = fromMiddle(point);
      return { x: (x + pivot.x) / 2, y: (y + pivot.y) / 2 };
    };
    const zoom = distance(to, other) / (distance(from, other) || 1);
    shift(between(from), between(to), zoom);
  }

  // On the window, since a press can end anywhere.
  useEffect(() => {
    const listening = new AbortController();
    const release = (/** @type {PointerEvent} */ event) =>
      pointers.current.delete(event.pointerId);
    addEventListener("pointerup", release, { signal: listening.signal });
    addEventListener("pointercancel", release, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  const middle = { x: 0, y: 0 };
  return {
    ...camera,
    width,
    height,
    dragged,
    cramped,
    fitted: !manual,
    fit: () => setManual(null),
    zoom: (/** @type {number} */ by) => shift(middle, middle, by),
    /**
     * Return the cell, in fractions, under a screen point.
     * @param {Point} at
     */
    locate(at) {
      const { x, y } = fromMiddle(at);
      // Above the box there is still felt, under the chips.
      if (Math.abs(x) > width / 2 || y > height / 2) return null;
      return { x: camera.x + x / camera.scale, y: camera.y + y / camera.scale };
    },
    /** @param {Cell} cell */
    sees: ({ row, column }) =>
      Math.abs(column - camera.x) * camera.scale < width / 2 &&
      Math.abs(row - camera.y) * camera.scale < height / 2,
    handlers: {
      ref,
      onPointerMove,
      onTouchMove: noFling(() => dragged.current),
      /** @param {PointerEvent} event */
      onPointerDown(event) {
        if (event.button) return;
        if (!pointers.current.size) dragged.current = false;
        pointers.current.set(event.pointerId, pointOf(event));
      },
      /** @param {WheelEvent} event */
      onWheel(event) {
        event.preventDefault();
        const at = fromMiddle(pointOf(event));
        shift(at, at, Math.exp(-event.deltaY / WHEEL_PX));
      },
    },
  };
}
