// Which part of the board is on screen: fitted, or panned and zoomed.
import { useRef, useState } from "../../ui/html.js";
import { useSize } from "../../ui/size.js";
import { useListening } from "./listening.js";

// A camera's scale is in pixels to a cell.
const SMALLEST = 10;
const LARGEST = 160;
const LARGEST_FITTED = 76;
// On a big screen a fitted cell may grow past that, to this share of it.
const LARGEST_SHARE = 1 / 7.5;
// Below these a cell is too small to aim at, so a tap closes in instead.
const CRAMPED_FOR_FINGER = 30;
const CRAMPED_FOR_MOUSE = 20;
const CLOSE = 44;
// What is closed in on ends up at least this many cells inside the view.
const CLEARANCE_CELLS = 1.7;
const FEWEST_CELLS = 7;
// Room around the tiles for the spots where the next can go.
const MARGIN_CELLS = 2.3;
// A close-up has its spots already, and needs only a little air.
const CLOSE_MARGIN_CELLS = 0.6;
export const DRAG_PX = 10;
const WHEEL_PX = 400;

const byFinger = matchMedia("(pointer: coarse)");

/**
 * A camera that the board moved for the player is `lent` for this turn only.
 * One that follows a finger must keep up with it; any other `glides`.
 * An `overview` is the whole board, asked for in place of a close-up.
 * @typedef {Point & {scale: number, lent?: boolean, glides?: boolean,
 *   overview?: boolean}} Camera
 */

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

/** @param {number[]} values @param {number} margin */
function extent(values, margin) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const cells = Math.max(FEWEST_CELLS, high - low + 1 + margin);
  return { low, high, middle: (low + high) / 2, cells };
}

/**
 * Return the camera that shows `cells`.
 * @param {Cell[]} cells @param {number} width @param {number} height
 */
function framing(cells, width, height, margin = MARGIN_CELLS) {
  const shown = cells.length ? cells : [{ row: 0, column: 0 }];
  const across = extent(shown.map((cell) => cell.column), margin);
  const down = extent(shown.map((cell) => cell.row), margin);
  const fits = Math.min(width / across.cells, height / down.cells);
  const share = Math.min(width, height) * LARGEST_SHARE;
  const scale = Math.min(fits, Math.max(LARGEST_FITTED, share));
  return { x: across.middle, y: down.middle, scale, across, down };
}

/**
 * Keep `cells` in view, until the player takes over. If that makes them too
 * small to work with, close in on `focus`; failing that, on `spots`, if they
 * lie near enough to each other to be tapped.
 * @param {Cell[]} cells @param {Cell[]} focus @param {Cell[]} spots
 */
export function useCamera(cells, focus, spots) {
  const { ref, width, height } = useSize();
  const [manual, setManual] = useState(/** @type {Camera | null} */ (null));
  const whole = framing(cells, width, height);
  const { across, down, scale: fits } = whole;
  const least = byFinger.matches ? CRAMPED_FOR_FINGER : CRAMPED_FOR_MOUSE;
  const cramped = fits < least;
  const wanted = focus.length ? focus : spots;
  const close = framing(wanted, width, height, CLOSE_MARGIN_CELLS);
  const enough = focus.length > 0 || close.scale >= least;
  const helps = wanted.length > 0 && enough && close.scale > fits;
  /** @type {Camera} */
  const camera = manual ?? (cramped && helps ? close : whole);
  // Several events can come between two renders.
  const latest = useRef(camera);
  latest.current = camera;
  const pointers = useRef(/** @type {Map<number, Point>} */ (new Map()));
  const dragged = useRef(false);

  /** Return where a screen point is, from the middle. @param {Point} point */
  function fromMiddle({ x, y }) {
    const box = /** @type {Element} */ (ref.current).getBoundingClientRect();
    return { x: x - box.x - box.width / 2, y: y - box.y - box.height / 2 };
  }

  /** Keep a camera over the tiles. @param {number} x @param {number} y */
  const within = (x, y) => ({
    x: clamp(x, across.low - 1, across.high + 1),
    y: clamp(y, down.low - 1, down.high + 1),
  });

  /** Move what is at `from` to `to`. @param {Point} from @param {Point} to */
  function shift(from, to, zoom = 1) {
    const { x, y, scale: old, lent } = latest.current;
    const scale = clamp(old * zoom, Math.min(SMALLEST, fits), LARGEST);
    const at = within(
      x + from.x / old - to.x / scale,
      y + from.y / old - to.y / scale,
    );
    latest.current = { ...at, scale, lent };
    setManual(latest.current);
  }

  /**
   * Close in on a place on the board, and keep it under the finger if it can.
   * @param {Point} at In cells.
   */
  function closeIn(at) {
    /** @param {number} cells From the middle. @param {number} side */
    const offset = (cells, side) => {
      const most = Math.max(0, side / 2 / CLOSE - CLEARANCE_CELLS);
      return clamp((cells * camera.scale) / CLOSE, -most, most);
    };
    const x = at.x - offset(at.x - camera.x, width);
    const y = at.y - offset(at.y - camera.y, height);
    setManual({ ...within(x, y), scale: CLOSE, lent: true, glides: true });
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

  useListening(["pointerup", "pointercancel"], (event) =>
    pointers.current.delete(event.pointerId));

  const overview = { ...whole, lent: true, glides: true, overview: true };
  const middle = { x: 0, y: 0 };
  return {
    ...camera,
    width,
    height,
    dragged,
    cramped,
    least,
    closeIn,
    glides: !manual || manual.glides,
    showsAll: camera === whole || Boolean(camera.overview),
    /** Follow the play again. */
    release: () => setManual(null),
    /** Show the whole board, even where a close-up would be chosen. */
    fit: () => setManual(cramped && helps ? overview : null),
    zoom: (/** @type {number} */ by) => shift(middle, middle, by),
    /** Whether a screen point is in the view. @param {Point} point */
    covers(point) {
      const { x, y } = fromMiddle(point);
      return Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2;
    },
    /** Whether all of a cell is in view. @param {Cell} cell */
    sees: ({ row, column }) =>
      (Math.abs(column - camera.x) + 0.5) * camera.scale <= width / 2 &&
      (Math.abs(row - camera.y) + 0.5) * camera.scale <= height / 2,
    handlers: {
      ref,
      onPointerMove,
      onTouchMove: noFling(() => dragged.current),
      /** @param {PointerEvent} event */
      onPointerDown(event) {
        if (event.button) return;
        if (!pointers.current.size) dragged.current = false;
        // A staged tile is dragged by itself, and the board stays still.
        if (/** @type {Element} */ (event.target).closest(".staged")) return;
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
