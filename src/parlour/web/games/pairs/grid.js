// Choosing the columns of the board, and the shape of its cards.
import { SMALLEST_PX, wrap } from "./lettering.js";

// The felt of a small phone, upright and on its side.
const PHONE = [
  { width: 336, height: 420 },
  { width: 380, height: 336 },
];
// One side of a card is at most this many times the other.
const LONGEST = 1.25;
const LONGEST_WORDED = 7;
const TOUCH_PX = 44;
// A wide card is easy to tap even when it is this low.
const LOWEST_PX = 28;
// Between a card's place and its text: the gap, and the card's own margin.
export const TEXT_MARGIN = { across: 10, down: 6 };
// What a grid's merit is multiplied by, for each of these faults.
const COST = { ragged: 0.9, small: 0.5, broken: 0.4, cut: 0.4, scrolls: 1e-3 };

/** @typedef {{count: number, texts: string[], hasPictures: boolean}} Deal */
/** @typedef {{width: number, height: number}} Box */

/**
 * Return the size of each card's place. Only cards with words can overflow.
 * @param {Deal} deal @param {number} columns @param {Box} box
 */
export function placeIn({ count, texts, hasPictures }, columns, box) {
  const wide = box.width / columns;
  const tall = Math.min(
    box.height / Math.ceil(count / columns),
    wide * LONGEST,
  );
  const lowest = hasPictures ? TOUCH_PX : LOWEST_PX;
  const down = texts.length ? Math.max(tall, lowest) : tall;
  const widest = down * (texts.length ? LONGEST_WORDED : LONGEST);
  return { across: Math.floor(Math.min(wide, widest)), down: Math.floor(down) };
}

/**
 * Return the height of a card that holds any of the texts, and whether their
 * words stay whole. All the texts count, so the shape tells of no card.
 * @param {string[]} texts @param {number} across
 */
export function roomFor(texts, across) {
  const width = across - TEXT_MARGIN.across;
  const set = texts.map((text) => wrap(text, SMALLEST_PX, width));
  const heights = set.map(({ height }) => Math.ceil(height) + TEXT_MARGIN.down);
  return {
    down: Math.max(0, ...heights),
    isWhole: set.every((s) => !s.brokenWords),
  };
}

/** @param {Deal} deal @param {number} columns @param {Box} box */
function meritOf(deal, columns, box) {
  const { across, down } = placeIn(deal, columns, box);
  const room = roomFor(deal.texts, across);
  // Text likes a wide card, and a picture a square one.
  let merit = Math.min(across / (deal.hasPictures ? 1 : LONGEST), down);
  if (deal.hasPictures && merit < TOUCH_PX) merit *= COST.small;
  if (deal.count % columns) merit *= COST.ragged;
  if (!room.isWhole) merit *= COST.broken;
  if (room.down > down) merit *= COST.cut;
  const rows = Math.ceil(deal.count / columns);
  return rows * down > box.height ? merit * COST.scrolls : merit;
}

/**
 * Return the columns that suit a phone either way up. No screen has a say, so
 * a card keeps its place when one turns or reloads, on a TV and in a review.
 * @param {Deal} deal
 */
export function columnsOf(deal) {
  const [upright, sideways] = PHONE;
  const narrowest = deal.texts.length ? TOUCH_PX : LOWEST_PX;
  const length = Math.min(deal.count, Math.floor(upright.width / narrowest));
  const merits = Array.from(
    { length },
    (_, n) => meritOf(deal, n + 1, upright) * meritOf(deal, n + 1, sideways),
  );
  return merits.indexOf(Math.max(...merits)) + 1;
}

/**
 * Return the columns of a board on a projector. They rest on the count alone,
 * so that nothing can change what a card is called.
 * @param {number} count
 */
export function calledColumns(count) {
  const fewest = Math.ceil(Math.sqrt(count));
  return [fewest, fewest + 1].find((n) => count % n === 0) ?? fewest;
}

/** "A" for the first column, and so on. @param {number} column */
export const letterOf = (column) =>
  String.fromCharCode("A".charCodeAt(0) + column);

/**
 * Return what a room calls a card, such as "B3".
 * @param {number} card @param {number} columns
 */
export const callOf = (card, columns) =>
  `${letterOf(card % columns)}${Math.floor(card / columns) + 1}`;
