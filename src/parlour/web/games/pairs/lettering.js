// Fitting a card's text to a box, by measuring it as it will be drawn.
import { broken, drawn, piecesOf } from "./word-breaks.js";

export const SMALLEST_PX = 14;
const LINE_HEIGHT = 1.15;
// The same as in board.css.
const FONT =
  /* data */ '-apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const WEIGHT = 500;
// Trying every size would be slow, and nobody could tell.
const SIZE_STEP = 0.92;
// A word is broken rather than shrunk below this share of the largest size.
const LEAST_WHOLE_SHARE = 0.25;
const PEN = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text @param {number} size */
function widthOf(text, size) {
  PEN.font = `${WEIGHT} ${size}px ${FONT}`;
  return PEN.measureText(text).width;
}

/**
 * Break a text into lines, and count the words that did not stay whole.
 * @param {string} text @param {number} size @param {number} width
 */
export function wrap(text, size, width) {
  const fits = (/** @type {string} */ line) =>
    widthOf(drawn(line), size) <= width;
  /** @type {string[]} */
  const lines = [];
  let brokenWords = 0;
  for (const piece of piecesOf(text)) {
    if (lines.length && fits(lines.at(-1) + piece)) {
      lines[lines.length - 1] += piece;
    } else {
      const parts = broken(piece.trimEnd(), fits);
      if (parts.length > 1) brokenWords++;
      lines.push(...parts);
      if (piece.endsWith(" ")) lines[lines.length - 1] += " ";
    }
  }
  return { lines, brokenWords, height: lines.length * size * LINE_HEIGHT };
}

/**
 * Return the largest lettering that fits a box, or else the smallest. A word
 * is broken only if it would be too small whole, and then no more often than
 * it must be. With `mayCut`, the last line that fits runs on out of the box.
 * @param {string} text @param {{width: number, height: number}} box
 * @param {{largest: number, smallest: number, mayCut: boolean}} sizes
 */
export function fit(text, { width, height }, { largest, smallest, mayCut }) {
  /** @param {string[]} lines @param {number} size */
  const lettering = (lines, size) => ({
    lines: lines.map(drawn),
    size,
  });
  const modestSize = Math.max(SMALLEST_PX, largest * LEAST_WHOLE_SHARE);
  const modest = wrap(text, modestSize, width);
  const pieces = piecesOf(text).map(drawn);
  let size = Math.floor(Math.min(largest, height / LINE_HEIGHT));
  for (; size > smallest; size = Math.floor(size * SIZE_STEP)) {
    const tooWide = pieces.filter((piece) => widthOf(piece, size) > width);
    if (tooWide.length > modest.brokenWords) continue;
    const set = wrap(text, size, width);
    if (set.brokenWords && set.lines.length > modest.lines.length) continue;
    if (set.height <= height) return lettering(set.lines, size);
  }
  const { lines } = wrap(text, smallest, width);
  const most = Math.max(1, Math.floor(height / (smallest * LINE_HEIGHT)));
  if (mayCut && lines[most]) lines.push(lines.splice(most - 1).join(""));
  return lettering(lines, smallest);
}
