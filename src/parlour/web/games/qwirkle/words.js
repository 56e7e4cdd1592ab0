// Moves in words: what the log, the chips and a hint call them.
import { counted, listed } from "../../ui/html.js";
import { readPlaced, tileName } from "./tile.js";

// These numbers are for labels. A test holds them to those of the rules.
export const FINISH_BONUS = 6;
export const HAND_SIZE = 6;

/**
 * Whether the bag was empty at a past move. While it has tiles every hand is
 * full, so it was empty if the tiles not yet placed would all fit in hands.
 * @param {Step} step @param {QwirkleView} view
 */
function bagWasEmpty(step, { history, hand_sizes, bag_size }) {
  if (bag_size) return false;
  const since = history.slice(history.lastIndexOf(step));
  const placed = since.flatMap(({ move }) => readPlaced(move)).length;
  const held = hand_sizes.reduce((sum, size) => sum + size);
  return held + placed <= HAND_SIZE * hand_sizes.length;
}

/**
 * "swapped 2" or "passed", for a move that placed nothing. A swap with an
 * empty bag hands the same tile back, and so is a pass.
 * @param {Step} step @param {QwirkleView} view
 */
export function idleMove(step, view) {
  if (step.move === "pass" || bagWasEmpty(step, view)) return "passed";
  return step.move.replace("replace", "swapped");
}

/** @param {Step} step @param {QwirkleView} view */
export const wentOut = (step, view) =>
  step === view.history.at(-1) && view.hand_sizes[step.seat] === 0;

/** What to add to the points of a move that goes out. */
export const BONUS_NOTE = `with ${FINISH_BONUS} for going out`;

/** Put a past move into words. @param {Step} step @param {QwirkleView} view */
export function describe(step, view) {
  const tiles = readPlaced(step.move).map(
    ({ tile, row, column }) =>
      `${tileName(tile)} at row ${row}, column ${column}`,
  );
  if (!tiles.length) return idleMove(step, view);
  let said = `placed ${listed(tiles)}, for ${counted(step.points, "point")}`;
  if (wentOut(step, view)) {
    said += view.finish_bonus ? `, ${BONUS_NOTE}` : ", and went out";
  }
  const qwirkles = step === view.history.at(-1) ? view.last_qwirkles : 0;
  if (qwirkles > 1) return `${said}: ${qwirkles} Qwirkles`;
  return qwirkles ? `${said}: a Qwirkle` : said;
}

/**
 * Whether a move that is yet to be played amounts to a pass.
 * @param {string} move @param {QwirkleView} view
 */
export const isPass = (move, view) =>
  move === "pass" || (move.startsWith("replace") && !view.bag_size);

/**
 * Put a move that is yet to be played into the buttons' words.
 * @param {string} move @param {QwirkleView} view
 */
export function suggest(move, view) {
  if (isPass(move, view)) return "pass";
  const [verb, ...parts] = move.split(" ");
  const tiles = listed(parts.map((part) => tileName(part)));
  return `${verb === "replace" ? "swap" : "place"} ${tiles}`;
}
