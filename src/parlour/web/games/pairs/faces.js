// What the front of a card looks like at a table, and drawing it.
import { html } from "../../ui/html.js";
import { PICTURES } from "./pictures.js";

const DRAWING = "drawing:";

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
