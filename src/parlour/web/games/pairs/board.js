// The cards. They know no rules and no network: they are told what to show.
import { classes, html, useRef, useState } from "../../ui/html.js";
import { useSize } from "../../ui/size.js";
import { PICTURES } from "./pictures.js";

export const HIDDEN = "#";
export const REMOVED = ".";
const LARGEST_PX = 180;
// On a big screen a card may grow past that, to this share of the height.
const LARGEST_SHARE = 0.4;
const TALLEST = 1.25;
// A full last row is worth cards this much smaller.
const RAGGED = 0.85;
const TOUCH_PX = 44;

/** @typedef {{code: string, theme: string, words: string[]}} Dress */
/** @typedef {{name: string, shapes?: [string, string, number?][]}} Face */

/**
 * Return what a label such as "C" looks like at a table.
 * @param {string} label @param {Dress} table
 * @returns {Face}
 */
export function faceOf(label, { code, theme, words }) {
  const index =
    [...label].reduce((n, c) => n * 26 + parseInt(c, 36) - 9, 0) - 1;
  if (words[index]) return { name: words[index] };
  if (theme === "letters" || words.length || !PICTURES[index]) {
    return { name: label };
  }
  // Starting from the code gives small games different pictures each time.
  const first = [...code].reduce((sum, c) => sum + c.charCodeAt(0), 0);
  const [name, ...shapes] = PICTURES[(first + index) % PICTURES.length];
  return { name, shapes };
}

/** @param {{face: Face}} props */
export function Front({ face: { name, shapes } }) {
  const longest = Math.max(...name.split(" ").map((word) => word.length));
  const size = Math.min(0.55, 1.35 / longest, 2.6 / name.length);
  return html`
    <span class="front">
      ${shapes ? html`
        <svg viewBox="0 0 100 100">
          ${shapes.map(([colour, d, width]) => html`
            <path d=${d} fill=${width ? "none" : colour}
              stroke=${width && colour} stroke-width=${width} />`)}
        </svg>`
          : html`<b style=${{ "--size": size }}>${name}</b>`}
    </span>`;
}

/**
 * Find the grid that fills a box best.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
function arrange(count, width, height) {
  const largest = Math.max(LARGEST_PX, height * LARGEST_SHARE);
  const grids = Array.from({ length: count }, (_, n) => {
    const columns = n + 1;
    const tall = height / Math.ceil(count / columns);
    const side = Math.min(width / columns, tall);
    const ragged = count % columns && side > TOUCH_PX;
    const merit = ragged ? Math.max(TOUCH_PX, side * RAGGED) : side;
    const across = Math.floor(Math.min(side, largest));
    const down = Math.floor(Math.min(tall, across * TALLEST));
    return { columns, across, down, merit };
  });
  return grids.reduce((a, b) => (b.merit > a.merit ? b : a));
}

/**
 * @param {{cards: string[], table: Dress,
 *   chosen?: number[], verdict?: string, active?: boolean,
 *   recalled?: Map<number, string>, rings?: Map<number, string>,
 *   onCard?(card: number): void}} props
 *   Each card is HIDDEN, REMOVED or the label of a face that is up. A review
 *   also shows the faces that hidden cards are known to have, and rings cards
 *   with a word.
 */
export function Cards(props) {
  const { cards, table, chosen = [], verdict, active, onCard } = props;
  const { ref, width, height } = useSize();
  const { columns, across, down } = arrange(cards.length, width, height);
  const [stop, setStop] = useState(0);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
    };
    const step = /** @type {Record<string, number>} */ (steps)[event.key];
    if (!step) return;
    event.preventDefault();
    ref.current?.querySelectorAll("button")[stop + step]?.focus();
  }

  return html`
    <section class="felt cards" aria-label="Cards">
      <div class="area" ref=${ref} onKeyDown=${onKeyDown}>
        <div class=${classes({ grid: true, active, [verdict ?? ""]: verdict })}
          style=${{
            "--columns": columns,
            "--across": `${across}px`,
            "--down": `${down}px`,
          }}>
          ${cards.map((label, card) => {
            const known = label === HIDDEN && props.recalled?.get(card);
            const shown = known || label;
            const notes = [known && "known", props.rings?.get(card)];
            return html`
              <${Card} number=${card + 1} gone=${label === REMOVED}
                face=${/\w/.test(shown) ? faceOf(shown, table) : null}
                chosen=${chosen.includes(card)} notes=${notes.filter(Boolean)}
                tabindex=${card === stop ? 0 : -1}
                aria-disabled=${!active || label !== HIDDEN}
                onFocus=${() => setStop(card)}
                onClick=${() => onCard?.(card)} />`;
          })}
        </div>
      </div>
    </section>`;
}

/**
 * @param {{number: number, face: Face | null, gone: boolean,
 *   chosen: boolean, notes: string[]}} props
 */
function Card({ number, face, gone, chosen, notes, ...rest }) {
  // A card must keep its face while it turns back, and not a moment longer.
  const last = useRef(face);
  const [, redraw] = useState(0);
  last.current = face ?? last.current;
  function forget() {
    if (face) return;
    last.current = null;
    redraw((count) => count + 1);
  }
  const lies = face?.name ?? (gone ? "taken" : chosen ? "chosen" : "face down");
  return html`
    <button class=${classes({ place: true, up: face, gone, chosen })}
      aria-label="Card ${[number, lies, ...notes].join(", ")}"
      data-notes=${notes.join(" ") || null} ...${rest}>
      <span class="flipper" aria-hidden="true" onTransitionEnd=${forget}>
        <span class="back" />
        ${last.current && html`<${Front} face=${last.current} />`}
      </span>
    </button>`;
}
