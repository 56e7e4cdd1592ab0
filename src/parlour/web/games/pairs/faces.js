// What the front of a card looks like at a table, and drawing it.
import { classes, html, useMemo } from "../../ui/html.js";
import { useSize } from "../../ui/size.js";
import { fit, SMALLEST_PX } from "./lettering.js";
import { PICTURES } from "./pictures.js";

const DRAWING = "drawing:";
const LARGEST_TEXT_PX = 44;
// A letter that stands alone takes this share of its box.
const SIGN_SHARE = 0.7;
const LONE_SIGN = /^[\p{Lu}\p{Ll}\d]$/u;

/** Return 0 for "A", 1 for "B", and so on. @param {string} label */
export const indexOf = (label) =>
  [...label].reduce((n, c) => n * 26 + parseInt(c, 36) - 9, 0) - 1;

/** @param {DeckSide} side @param {string} [language] @returns {Face} */
export function faceOfSide(side, language) {
  if (typeof side === "string") return { name: side, isText: true, language };
  const { picture, description: name } = side;
  const drawn = Object.entries(PICTURES).find(
    ([id]) => DRAWING + id === picture,
  );
  if (!drawn) return { name, photo: picture, language };
  const [, ...shapes] = drawn[1];
  return { name, shapes, language };
}

/**
 * Return what a label such as "C" looks like at a table.
 * @param {string} label @param {Dress} table
 * @param {number} card Which card has it, since a deck's two can differ.
 * @returns {Face}
 */
export function faceOf(label, { code, theme, deck }, card) {
  const index = indexOf(label);
  if (deck) {
    const side = deck.sides[card] ?? 0;
    return faceOfSide(deck.pairs[index][side], deck.languages[side]);
  }
  const pictures = Object.values(PICTURES);
  if (theme === "letters" || !pictures[index]) return { name: label };
  // Starting from the code gives small games different pictures each time.
  const first = [...code].reduce((sum, c) => sum + c.charCodeAt(0), 0);
  const [name, ...shapes] = pictures[(first + index) % pictures.length];
  return { name, shapes };
}

/** Every face that a table's own cards have. @param {Dress} table */
export const ownFaces = ({ deck }) =>
  (deck?.pairs.flat() ?? []).map((side) => faceOfSide(side));

/** @param {{shapes: CardShape[]}} props */
export const Drawing = ({ shapes }) => html`
  <svg viewBox="0 0 100 100" stroke-linecap="round" stroke-linejoin="round">
    ${shapes.map(
      ([colour, d, width]) => html`
      <path d=${d} fill=${width ? "none" : colour}
        stroke=${width && colour} stroke-width=${width} />`,
    )}
  </svg>`;

/**
 * A photo that is missing shows as its description.
 * @param {{face: Face, photos: Photos, width: number, height: number,
 *   mayCut?: boolean, largest?: number, smallest?: number}} props
 *   `largest` and `smallest` are sizes of text, in pixels.
 */
export function Look(props) {
  const { face, photos, width, height, mayCut = false } = props;
  const { largest: usual = LARGEST_TEXT_PX, smallest = SMALLEST_PX } = props;
  const { name, photo, shapes, isText, language } = face;
  const ruled = LONE_SIGN.test(name) || !(isText || photo);
  const side = Math.min(width, height);
  const largest = ruled ? side * SIGN_SHARE : usual;
  const { lines, size } = useMemo(
    () => fit(name, { width, height }, { largest, smallest, mayCut }),
    [name, width, height, largest],
  );
  const url = photo && photos[photo];
  if (url) return html`<img src=${url} alt="" draggable="false" />`;
  if (shapes) return html`<${Drawing} shapes=${shapes} />`;
  return html`
    <span class=${classes({ lettering: true, ruled })} dir="auto"
      lang=${language || null} style=${{ fontSize: `${size}px` }}>
      ${lines.map((line) => html`<span>${line}</span>`)}
    </span>`;
}

/**
 * The same, as large as its place.
 * @param {{face: Face, photos: Photos, largest?: number}} props
 */
export function LargeLook(props) {
  const { ref, ...box } = useSize();
  return html`
    <span class="look" ref=${ref} aria-hidden="true">
      ${box.width > 0 && html`<${Look} ...${props} ...${box} />`}
    </span>`;
}
