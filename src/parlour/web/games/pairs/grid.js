// Choosing the columns of the board, and the shape of its cards.
import { SMALLEST_PX, wrap } from "./lettering.js";

const LARGEST_PX = 180;
// On a big screen a card may grow past that, to this share of the height.
const LARGEST_SHARE = 0.4;
const TALLEST = 1.25;
// A full last row is worth cards this much smaller.
const RAGGED = 0.85;
const TOUCH_PX = 44;
// A wide card is easy to tap even when it is this low.
const LOWEST_PX = 32;
const WIDEST_PX = 320;
// Between a card's place and its text: the gap, and the card's own margin.
export const TEXT_MARGIN = { across: 10, down: 6 };
// Whole words are worth cards this many times the size.
const WHOLE_WORDS = 3;
// Under the smallest card there is: scrolling is the last resort.
const SCROLLING = 1e-3;

/** @typedef {{columns: number, across: number, down: number}} Grid */

/** @template {{merit: number}} T @param {T[]} grids */
const best = (grids) => grids.reduce((a, b) => (b.merit > a.merit ? b : a));

/** @param {number} most */
const upTo = (most) => Array.from({ length: most }, (_, n) => n + 1);

/**
 * Find the grid of upright cards that fills a box best.
 * @param {number} count @param {number} width @param {number} height
 * @param {number} [kept] The columns, if they are settled already.
 * @returns {Grid}
 */
export function arrange(count, width, height, kept) {
  const largest = Math.max(LARGEST_PX, height * LARGEST_SHARE);
  return best(
    (kept ? [kept] : upTo(count)).map((columns) => {
      const tall = height / Math.ceil(count / columns);
      const side = Math.min(width / columns, tall);
      const ragged = count % columns && side > TOUCH_PX;
      const merit = ragged ? Math.max(TOUCH_PX, side * RAGGED) : side;
      const across = Math.floor(Math.min(side, largest));
      const down = Math.floor(Math.min(tall, across * TALLEST));
      return { columns, across, down, merit };
    }),
  );
}

/**
 * Find the grid in which every text can be read. If none fits the box, it is
 * taller than the box. All the texts count, so the shape tells of no card.
 * @param {{count: number, texts: string[], hasPictures: boolean,
 *   label: number}} cards `label` is the height of a card's number.
 * @param {number} width @param {number} height
 * @param {number} [kept] The columns, if they are settled already.
 * @returns {Grid}
 */
export function arrangeTexts(cards, width, height, kept) {
  const { count, texts, hasPictures, label } = cards;
  const most = Math.max(1, Math.min(count, Math.floor(width / TOUCH_PX)));
  return best(
    (kept ? [kept] : upTo(most)).map((columns) => {
      const across = Math.floor(Math.min(width / columns, WIDEST_PX));
      const room = across - TEXT_MARGIN.across;
      const set = texts.map((text) => wrap(text, SMALLEST_PX, room));
      const text = Math.max(...set.map((lettering) => lettering.height));
      const needed = Math.max(
        hasPictures ? TOUCH_PX : LOWEST_PX,
        Math.ceil(text) + TEXT_MARGIN.down + label,
      );
      const rows = Math.ceil(count / columns);
      const free = Math.min(height / rows, across * TALLEST, LARGEST_PX);
      const down = Math.max(needed, Math.floor(free));
      const isWhole = set.every((lettering) => lettering.isWhole);
      // Text likes a wide card, and a picture a square one.
      const size = Math.min(across / (hasPictures ? 1 : TALLEST), down);
      const worth = isWhole ? WHOLE_WORDS : 1;
      const merit =
        (rows * down > height ? SCROLLING / (rows * down) : size * worth) *
        (count % columns ? RAGGED : 1);
      return { columns, across, down, merit };
    }),
  );
}
