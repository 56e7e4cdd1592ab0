// The hand: its order, and tapping, dragging and reordering its tiles.
import { classes, html, useMemo, useRef, useState } from "../../ui/html.js";
import { DRAG_PX, distance, noFling, pointOf } from "./camera.js";
import { Tile, tileName } from "./tile.js";

// A dragged tile rides above a finger, which would otherwise hide it.
const FINGER_LIFT_PX = 44;

/**
 * Keep each seat's tiles in the order that its player chose.
 * @param {string[]} tiles @param {number | null} seat
 * @returns {[Held[], (id: number, place: number) => void]}
 */
export function useHand(tiles, seat) {
  const hands = useRef(/** @type {Map<unknown, Held[]>} */ (new Map())).current;
  const lastId = useRef(0);
  const [reorders, setReorders] = useState(0);
  const hand = useMemo(() => {
    const drawn = [...tiles];
    const kept = (hands.get(seat) ?? []).filter(({ tile }) => {
      const index = drawn.indexOf(tile);
      return index >= 0 && drawn.splice(index, 1);
    });
    const fresh = drawn.map((tile) => ({ tile, id: ++lastId.current }));
    hands.set(seat, [...kept, ...fresh]);
    return [...kept, ...fresh];
  }, [tiles.join(), seat, reorders]);
  /** @param {number} id @param {number} place */
  function reorder(id, place) {
    const order = hand.filter((held) => held.id !== id);
    order.splice(Math.max(0, place), 0, ...hand.filter((h) => h.id === id));
    hands.set(seat, order);
    setReorders((count) => count + 1);
  }
  return [hand, reorder];
}

/**
 * @param {{hand: Held[], picked: number[], staged: number[], busy: boolean,
 *   fits(tile: string): boolean, onTap(held: Held, byKey: boolean): void,
 *   onDrag(held: Held, at: Point | null): void,
 *   onDrop(held: Held, at: Point): void,
 *   onReorder(id: number, place: number): void}} props
 */
export function Rack({ hand, picked, staged, busy, fits, ...to }) {
  const rack = useRef(/** @type {HTMLElement | null} */ (null));
  const press = useRef({ id: 0, from: { x: 0, y: 0 }, moved: false });
  const [drag, setDrag] = useState(/** @type {(Held & Point) | null} */ (null));
  const find = (/** @type {number} */ id) => hand.find((h) => h.id === id);

  /** @param {PointerEvent} event */
  function carried(event) {
    const lift = event.pointerType === "touch" ? FINGER_LIFT_PX : 0;
    return { x: event.clientX, y: event.clientY - lift };
  }

  /** Return the slot under the pointer, if any. @param {PointerEvent} event */
  function slotAt({ clientX, clientY }) {
    const box = /** @type {HTMLElement} */ (
      rack.current
    ).getBoundingClientRect();
    if (clientY < box.top || clientX < box.left) return null;
    return Math.floor(((clientX - box.left) / box.width) * hand.length);
  }

  /** @param {PointerEvent} event */
  function onPointerMove(event) {
    const { id, from, moved } = press.current;
    const held = find(id);
    if (!held || !event.isPrimary || !event.buttons) return;
    if (!moved && distance(from, pointOf(event)) < DRAG_PX) return;
    press.current.moved = true;
    // The rack holds the pointer, since reordering moves the tile's element.
    rack.current?.setPointerCapture(event.pointerId);
    const slot = slotAt(event);
    if (slot !== null && slot !== hand.indexOf(held)) to.onReorder(id, slot);
    setDrag({ ...held, ...carried(event) });
    to.onDrag(held, slot === null ? carried(event) : null);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const held = find(press.current.id);
    press.current.id = 0;
    if (!held || !press.current.moved) return;
    setDrag(null);
    to.onDrag(held, null);
    const dropped = event.type === "pointerup" && slotAt(event) === null;
    if (dropped) to.onDrop(held, carried(event));
  }

  /** @param {Held} held @param {number} place */
  function slot(held, place) {
    const { id, tile } = held;
    const away = staged.includes(id);
    const note = away ? ", on the board" : fits(tile) ? "" : ", fits nowhere";
    return html`
      <button key=${id} data-tile=${tile} aria-label=${tileName(tile) + note}
        aria-pressed=${picked.includes(id)}
        class=${classes({
          slot: true,
          away: away || drag?.id === id,
          misfit: !away && !fits(tile),
        })}
        onPointerDown=${(/** @type {PointerEvent} */ event) =>
          (press.current = { id, from: pointOf(event), moved: false })}
        onClick=${(/** @type {MouseEvent} */ { detail }) =>
          (!detail || !press.current.moved) && to.onTap(held, !detail)}
        onKeyDown=${(/** @type {KeyboardEvent} */ event) => {
          const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
          if (!step || !event.shiftKey) return;
          const button = /** @type {HTMLElement} */ (event.currentTarget);
          to.onReorder(id, place + step);
          requestAnimationFrame(() => button.focus());
        }}>
        <${Tile} tile=${tile} />
      </button>`;
  }

  return html`
    <div class="rack" role="group" aria-label="Your tiles" ref=${rack}
      aria-busy=${busy}
      onPointerMove=${onPointerMove} onPointerUp=${release}
      onPointerCancel=${release}
      onTouchMove=${noFling(() => press.current.moved)}>
      ${hand.map(slot)}
    </div>
    ${drag && html`
      <div class="carried" style=${{ left: `${drag.x}px`, top: `${drag.y}px` }}>
        <${Tile} tile=${drag.tile} />
      </div>`
    }`;
}
