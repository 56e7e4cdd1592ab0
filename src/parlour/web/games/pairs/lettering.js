// Fitting a card's text to a box, by measuring it as it will be drawn.

export const SMALLEST_PX = 14;
const LINE_HEIGHT = 1.15;
// The same as in board.css.
const FONT =
  /* data */ '-apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const WEIGHT = 500;
// Trying every size would be slow, and nobody could tell.
const SIZE_STEP = 0.92;
// Text in these scripts runs on from line to line with no hyphen.
const NO_HYPHEN = /[-\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}、。，]$/u;
const SYLLABLE = /^[^aeiouyäöüåéè][aeiouyäöüåéè]/i;
const SYLLABLE_REACH = 3;
const PEN = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text @param {number} size */
function widthOf(text, size) {
  PEN.font = `${WEIGHT} ${size}px ${FONT}`;
  return PEN.measureText(text).width;
}

/** Split a word into what a reader takes for letters. @param {string} word */
const lettersOf = (word) =>
  [...new Intl.Segmenter().segment(word)].map(({ segment }) => segment);

/**
 * Break a word that is wider than a line.
 * @param {string} word @param {(line: string) => boolean} fits
 * @returns {string[]}
 */
function broken(word, fits) {
  const letters = lettersOf(word);
  if (letters.length < 2 || fits(word)) return [word];
  /** @param {number} count */
  function head(count) {
    const text = letters.slice(0, count).join("");
    return NO_HYPHEN.test(text) ? text : `${text}-`;
  }
  // No letter is left alone on the last line, if that can be helped.
  let most = Math.max(1, letters.length - 2);
  while (most > 1 && !fits(head(most))) most--;
  const near = Array.from({ length: SYLLABLE_REACH }, (_, n) => most - n);
  const rest = (/** @type {number} */ count) => letters.slice(count).join("");
  const cut =
    letters.lastIndexOf("-", most - 1) + 1 ||
    (near.find((count) => count > 1 && SYLLABLE.test(rest(count))) ?? most);
  return [head(cut), ...broken(rest(cut), fits)];
}

/**
 * Break a text into lines, and say whether all its words stayed whole.
 * @param {string} text @param {number} size @param {number} width
 */
export function wrap(text, size, width) {
  const fits = (/** @type {string} */ line) => widthOf(line, size) <= width;
  /** @type {string[]} */
  const lines = [];
  let isWhole = true;
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && fits(longer)) {
      lines[lines.length - 1] = longer;
    } else {
      const parts = broken(word, fits);
      isWhole &&= parts.length === 1;
      lines.push(...parts);
    }
  }
  return { lines, isWhole, size, height: lines.length * size * LINE_HEIGHT };
}

/**
 * Return the largest lettering that fits a box with no word broken, or else
 * the smallest. With `mayCut`, the last line that fits runs on out of the box.
 * @param {string} text @param {{width: number, height: number}} box
 * @param {number} largest @param {boolean} mayCut
 */
export function fit(text, { width, height }, largest, mayCut) {
  let size = Math.floor(Math.min(largest, height / LINE_HEIGHT));
  for (; size > SMALLEST_PX; size = Math.floor(size * SIZE_STEP)) {
    const words = text.split(" ");
    if (words.some((word) => widthOf(word, size) > width)) continue;
    const lettering = wrap(text, size, width);
    if (lettering.height <= height) return lettering;
  }
  const { lines } = wrap(text, SMALLEST_PX, width);
  const most = Math.max(1, Math.floor(height / (SMALLEST_PX * LINE_HEIGHT)));
  if (mayCut && lines[most]) lines.push(lines.splice(most - 1).join(" "));
  return { lines, size: SMALLEST_PX };
}
