// A position for the analysis board: as text, and as part of a link.
import { placedText, readCell, readPlaced } from "./tile.js";

/** @type {Position} */
export const EMPTY_POSITION = {
  rules: "official",
  board: [],
  hand: [],
  scores: [0, 0],
  others: [],
};
// In a link: a tile, its row and its column, as in "Y4r-2c5".
const IN_LINK = /([^\W_]+?)r(-?\d{1,9})c(-?\d{1,9})/g;

/** As `parlour analyse` reads it. @param {Position} position */
export function positionText({ rules, board, hand, scores, others }) {
  return /* data */ [
    `hand: ${hand.join(" ")}`,
    `scores: ${scores.join(" ")}`,
    ...(others.length ? [`others: ${others.join(" ")}`] : []),
    `rules: ${rules}`,
    `board: ${board.map(placedText).join(" ")}`,
  ].join("\n");
}

/** It has only characters that no message app cuts off. @param {Position} _ */
export function positionLink({ rules, board, hand, scores, others }) {
  const placed = board.map((p) => `${p.tile}r${p.row}c${p.column}`);
  const lists = [hand, scores, others, placed].map((each) => each.join("_"));
  return `#analyse/${rules}/${lists.join("/")}`;
}

/** @param {string} link It may be a whole address. @returns {Position} */
export function linkedPosition(link) {
  const [, rules, hand, scores, others, board] = link
    .replace(/.*#/s, "")
    .split("/");
  const list = (text = "") => text.match(/[^\W_]+/g) ?? [];
  const numbers = (text = "") => list(text).map((n) => Number(n) || 0);
  return {
    rules: list(rules)[0] ?? EMPTY_POSITION.rules,
    hand: list(hand),
    scores: scores ? numbers(scores) : EMPTY_POSITION.scores,
    others: numbers(others),
    board: [...(board ?? "").matchAll(IN_LINK)].map(
      ([, tile, row, column]) => ({ tile, ...readCell(`${row}:${column}`) }),
    ),
  };
}

/**
 * Return the position that the seat to move has.
 * @param {Pick<QwirkleView, "rules" | "board" | "hand" | "turn" | "scores" |
 *   "hand_sizes" | "bag_size">} view
 * @returns {Position}
 */
export function positionOf(view) {
  const fromMover = (/** @type {number[]} */ values) => [
    ...values.slice(view.turn),
    ...values.slice(0, view.turn),
  ];
  const follows = view.bag_size > 0 || view.scores.length === 2;
  return {
    rules: view.rules,
    board: readPlaced(view.board.join(" ")),
    hand: view.hand,
    scores: fromMover(view.scores),
    others: follows ? [] : fromMover(view.hand_sizes).slice(1),
  };
}
