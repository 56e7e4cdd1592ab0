// The cards. They know no rules and no network: they are told what to show.
import { prefer, preference } from "../../app/memory.js";
import {
  classes,
  html,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../../ui/html.js";
import { useSize } from "../../ui/size.js";
import { faceOf, ownFaces } from "./faces.js";
import { arrange, arrangeTexts, TEXT_MARGIN } from "./grid.js";
import { Look, usePhotos } from "./look.js";

export const HIDDEN = "#";
export const REMOVED = ".";
// The strip in which a review numbers each card.
const NUMBER_PX = 10;
const LAST_GRID = "pairs-grid";
const SMALLEST_KEPT_PX = 40;

/** @typedef {import("./faces.js").Dress} Dress */
/** @typedef {import("./faces.js").Face} Face */

/**
 * Return the grid for a box, and whether its cards are shaped for text.
 * @param {string[]} lying @param {Dress} table @param {number} label
 * @param {{width: number, height: number}} box
 */
function useGrid(lying, table, label, { width, height }) {
  const count = lying.length;
  const faces = ownFaces(table);
  const texts = faces.filter((face) => face.isText).map((face) => face.name);
  const hasPictures = texts.length < faces.length;
  const cards = { count, texts, hasPictures, label };
  const gridOf = (/** @type {number} */ kept = 0) =>
    texts.length
      ? arrangeTexts(cards, width, height, kept)
      : arrange(count, width, height, kept);
  // A message that comes or goes must not move cards that are being learnt.
  const columns = useMemo(
    () => (texts.length ? gridOf().columns : 0),
    [width, count],
  );
  // A review has a smaller box, but should look like the game that it is of.
  const shape = `${count} ${innerWidth} ${texts.length}`;
  // Nor must turning the phone, once a card has been seen.
  const learnt = useRef(0);
  const grid = useMemo(() => {
    const best = gridOf(columns);
    if (learnt.current) {
      const same = gridOf(learnt.current);
      const narrowest = texts.length ? best.across : SMALLEST_KEPT_PX;
      const fits = Math.ceil(count / same.columns) * same.down <= height;
      if (fits && same.across >= narrowest) return same;
    }
    const last = preference(LAST_GRID, { shape: "", columns: 0 });
    if (label && last.shape === shape) {
      const same = gridOf(last.columns);
      if (texts.length || same.across >= SMALLEST_KEPT_PX) return same;
    }
    if (width) prefer(LAST_GRID, { shape, columns: best.columns });
    return best;
  }, [width, height, columns, count]);
  if (width && lying.some((card) => card !== HIDDEN)) {
    learnt.current ||= grid.columns;
  }
  return { ...grid, worded: faces.length > 0 };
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
  const strip = props.recalled ? NUMBER_PX : 0;
  const grid = useGrid(cards, table, strip, { width, height });
  const { columns, across, down, worded } = grid;
  const look = {
    photos: usePhotos(table),
    width: across - TEXT_MARGIN.across,
    height: down - TEXT_MARGIN.down - strip,
  };
  const [stop, setStop] = useState(0);
  // Cards with words may scroll. If the ringed ones do not all fit in the
  // view, those ringed last are the ones to stay in it.
  const ringed = [...(props.rings?.keys() ?? [])];
  useLayoutEffect(() => {
    const places = ref.current?.querySelectorAll("button");
    for (const card of ringed) {
      places?.[card].scrollIntoView({ block: "nearest" });
    }
  }, [String(ringed), down, height]);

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
      <div class=${classes({ area: true, worded })} ref=${ref}
        onKeyDown=${onKeyDown}>
        <div class=${classes({ grid: true, active, [verdict ?? ""]: verdict })}
          style=${{
            "--columns": columns,
            "--across": `${across}px`,
            "--down": `${down}px`,
            "--side": `${Math.min(across, down)}px`,
          }}>
          ${cards.map((label, card) => {
            const known = label === HIDDEN && props.recalled?.get(card);
            const shown = known || label;
            const notes = [known && "known", props.rings?.get(card)];
            return html`
              <${Card} number=${card + 1} gone=${label === REMOVED}
                face=${/\w/.test(shown) ? faceOf(shown, table, card) : null}
                look=${look}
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
 *   chosen: boolean, notes: string[], look: object}} props
 */
function Card({ number, face, gone, chosen, notes, look, ...rest }) {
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
        ${last.current && html`
          <span class="front">
            <${Look} face=${last.current} ...${look} />
          </span>`}
      </span>
    </button>`;
}
