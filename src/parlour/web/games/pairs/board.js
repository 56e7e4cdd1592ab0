// The cards. They know no rules and no network: they are told what to show.
import {
  classes,
  html,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../../ui/html.js";
import { useSize } from "../../ui/size.js";
import { firstTapOf } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { faceOf, Look, ownFaces } from "./faces.js";
import {
  callOf,
  columnsOf,
  letterOf,
  placeIn,
  roomFor,
  TEXT_MARGIN,
} from "./grid.js";

export const HIDDEN = "#";
export const REMOVED = ".";
// The strip in which a review numbers each card.
const NUMBER_PX = 10;
// On a projector, letters are at most this share of the board's height.
const CALLED_TEXT_SHARE = 0.13;
/** @type {Record<string, string>} */
const NOTES = {
  known: t("known"),
  played: t("played"),
  better: t("better"),
  named: t("named"),
};

/**
 * Each card is HIDDEN, REMOVED or the label of a face that is up. A review also
 * shows the faces that hidden cards are known to have, and rings cards with
 * the keys of NOTES. With `called`, the board has that many columns, and it
 * labels its columns, rows and cards for a room to call out.
 * @param {{cards: string[], table: Dress, chosen?: number[], turned?: number[],
 *   verdict?: string, active?: boolean, recalled?: Map<number, string>,
 *   rings?: Record<string, number[]>, onCard?(card: number): void,
 *   photos?: Photos, called?: number}} props
 */
export function Cards(props) {
  const { cards, table, verdict = "", active, recalled, rings = {} } = props;
  const { ref, ...box } = useSize();
  const strip = recalled ? NUMBER_PX : 0;
  const count = cards.length;
  const faces = ownFaces(table);
  const texts = faces.filter((face) => face.isText).map((face) => face.name);
  const deal = { count, texts, hasPictures: texts.length < count };
  const { called } = props;
  const columns = useMemo(() => called ?? columnsOf(deal), [table.code, count]);
  const { across, down: usual } = placeIn(deal, columns, box);
  // A review shows no card large, so its cards must hold their whole texts.
  const least = useMemo(
    () => (strip && across ? roomFor(texts, across).down + strip : 0),
    [across],
  );
  const rows = Math.ceil(count / columns);
  // A room must see the whole board, so its cards never scroll.
  const most = called ? Math.floor(box.height / rows) : Infinity;
  const down = Math.min(Math.max(usual, least), most);
  const look = {
    photos: props.photos ?? {},
    width: across - TEXT_MARGIN.across,
    height: down - TEXT_MARGIN.down - strip,
    mayCut: true,
    largest: called && box.height * CALLED_TEXT_SHARE,
  };
  const [stop, setStop] = useState(0);
  const placeOf = (/** @type {number} */ card) =>
    ref.current?.querySelectorAll("button")[card];

  // Cards with words may scroll. If these do not all fit, the last is in view.
  const wanted = props.turned ?? Object.values(rings).flat();
  useLayoutEffect(() => {
    for (const n of wanted) placeOf(n)?.scrollIntoView({ block: "nearest" });
  }, [String(wanted), down, box.height]);
  const [scrolled, setScrolled] = useState(0);
  const unseen = rows * down - box.height;
  const more = { above: scrolled > 1, below: unseen - scrolled > 1 };

  const lastTap = useRef(/** @type {MouseEvent | null} */ (null));
  /** @param {number} card @param {MouseEvent} tap */
  function onTap(card, tap) {
    // The second half of a double tap does nothing, whichever card it hits.
    if (firstTapOf(tap) === lastTap.current) return;
    lastTap.current = tap;
    props.onCard?.(card);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const steps = { Left: -1, Right: 1, Up: -columns, Down: columns };
    for (const [way, step] of Object.entries(steps)) {
      if (event.key !== `Arrow${way}`) continue;
      event.preventDefault();
      placeOf(stop + step)?.focus();
    }
  }

  const places = cards.map((label, card) => {
    const known = label === HIDDEN && recalled?.get(card);
    const shown = known || label;
    const ring = Object.keys(rings).filter((key) => rings[key].includes(card));
    return html`
      <${Card} number=${card + 1} gone=${label === REMOVED} look=${look}
        face=${/\w/.test(shown) ? faceOf(shown, table, card) : null}
        chosen=${props.chosen?.includes(card)}
        call=${called && callOf(card, called)}
        notes=${known ? ["known", ...ring] : ring}
        tabindex=${card === stop ? 0 : -1} onFocus=${() => setStop(card)}
        aria-disabled=${!active || label !== HIDDEN}
        onClick=${onTap.bind(null, card)} />`;
  });
  const style = {
    "--columns": columns,
    "--across": `${across}px`,
    "--down": `${down}px`,
    "--side": `${Math.min(across, down)}px`,
  };
  return html`
    <section class="felt cards ${classes(more)}" aria-label=${t("Cards")}>
      <div class=${classes({ area: true, worded: faces.length })} ref=${ref}
        data-control onKeyDown=${onKeyDown}
        onScroll=${() => setScrolled(ref.current?.scrollTop ?? 0)}>
        <div class="grid ${verdict}" style=${style}>
          ${places}
          ${called && html`<${Edges} columns=${columns} rows=${rows} />`}
        </div>
      </div>
    </section>`;
}

/** @param {{columns: number, rows: number}} props */
function Edges({ columns, rows }) {
  /** @param {number} length @param {(n: number) => unknown} label */
  const labels = (length, label) =>
    Array.from({ length }, (_, n) => html`<b>${label(n)}</b>`);
  return html`
    <div class="board-edge letters" aria-hidden="true">
      ${labels(columns, letterOf)}
    </div>
    <div class="board-edge numbers" aria-hidden="true">
      ${labels(rows, (row) => row + 1)}
    </div>`;
}

/**
 * @param {{number: number, face: Face | null, gone: boolean, call?: string,
 *   chosen?: boolean, notes: string[], look: object}} props
 */
function Card({ number, face, gone, call, chosen, notes, look, ...rest }) {
  // A card must keep its face while it turns back, and not a moment longer.
  const last = useRef(face);
  const [, redraw] = useState(0);
  last.current = face ?? last.current;
  function forget() {
    if (face) return;
    last.current = null;
    redraw((count) => count + 1);
  }
  const lies = gone ? t("taken") : chosen ? t("chosen") : t("face down");
  const said = [face?.name ?? lies, ...notes.map((note) => NOTES[note])];
  const label = t("Card {number}, {facts}", {
    number: call ?? number,
    facts: said.join(", "),
  });
  const front = html`
    <span class="front"><${Look} face=${last.current} ...${look} /></span>`;
  return html`
    <button class=${classes({ place: true, up: face, gone, chosen })}
      aria-label=${label} data-notes=${notes.join(" ") || null} ...${rest}>
      <span class="flipper" aria-hidden="true" onTransitionEnd=${forget}>
        <span class="back" data-call=${call} />${last.current && front}
      </span>
    </button>`;
}
