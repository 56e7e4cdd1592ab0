// The hand, on its rack.
import { classes, html } from "../../ui/html.js";
import { firstTapOf } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { Tile, tileName } from "./tile.js";

/**
 * @param {{hand: Held[], turn: Turn, drag: Drag, busy: boolean,
 *   onTap(held: Held, byKey: boolean): void,
 *   onReorder(id: number, place: number): void}} props
 */
export function Rack({ hand, turn, busy, drag, ...to }) {
  const { picked, staged, fits } = turn;
  const { carried } = drag;

  /** @param {Held} held @param {number} place */
  function slot(held, place) {
    const { id, tile } = held;
    const away = staged.some((one) => one.id === id);
    const name = tileName(tile);
    let label = fits(tile) ? name : t("{tile}, fits nowhere", { tile: name });
    if (away) label = t("{tile}, on the board", { tile: name });
    const isCarried = carried?.held.id === id;
    const look = { away: away || isCarried, misfit: !away && !fits(tile) };
    return html`
      <button key=${id} data-tile=${tile} aria-label=${label}
        aria-pressed=${picked.includes(id)}
        class="slot bare ${classes(look)}" ...${drag.handle(held)}
        onClick=${(/** @type {MouseEvent} */ tap) => {
          // A double tap would pick a tile, and put it down again.
          if (tap.detail && (drag.moved.current || firstTapOf(tap))) return;
          to.onTap(held, !tap.detail);
        }}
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
    <div class="rack" role="group" aria-label=${t("Your tiles")}
      ref=${drag.rack} aria-busy=${busy}>
      ${hand.map(slot)}
    </div>
    ${carried && html`
      <div class="carried"
        style=${{ left: `${carried.at.x}px`, top: `${carried.at.y}px` }}>
        <${Tile} tile=${carried.held.tile} />
      </div>`}`;
}
