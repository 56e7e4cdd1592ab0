// Moves in words: what the log, the chips and a hint call them.
import { listed, t, tn } from "../../ui/words.js";
import { placedName, readPlaced } from "./tile.js";

// These numbers are for labels. A test holds them to those of the rules.
export const FINISH_BONUS = 6;
export const HAND_SIZE = 6;

/** What to add to the points of a move that goes out. */
export const BONUS_NOTE = t("with {bonus} for going out", {
  bonus: FINISH_BONUS,
});

/**
 * How many tiles a move that placed nothing swapped. A swap with an empty bag
 * hands the same tile back, and so is a pass. While the bag has tiles every
 * hand is full, so it was empty if the tiles not yet placed all fit in hands.
 * @param {Step} step @param {QwirkleView} view
 */
function swapped(step, { history, hand_sizes, bag_size }) {
  const since = history.slice(history.lastIndexOf(step));
  const placed = since.flatMap(({ move }) => readPlaced(move)).length;
  const held = hand_sizes.reduce((sum, size) => sum + size);
  const wasEmpty = !bag_size && held + placed <= HAND_SIZE * hand_sizes.length;
  return wasEmpty ? 0 : Number(step.move.split(" ")[1] ?? 0);
}

/** Label a move that placed nothing. @param {Step} step */
export function idleMove(step, /** @type {QwirkleView} */ view) {
  const count = swapped(step, view);
  return count ? t("swapped {count}", { count }) : t("passed");
}

/** @param {Step} step @param {QwirkleView} view */
export const wentOut = (step, view) =>
  step === view.history.at(-1) && view.hand_sizes[step.seat] === 0;

/** @param {Step} step @param {State<QwirkleView>} state */
function whatWasDone(step, { view, players }) {
  const { name } = players[step.seat];
  const tiles = listed(readPlaced(step.move).map(placedName));
  if (!tiles) {
    const count = swapped(step, view);
    if (!count) return t("{name} passed", { name });
    return t("{name} swapped {count}", { name, count });
  }
  if (!wentOut(step, view)) {
    return tn(
      "{name} placed {tiles}, for {count} point",
      "{name} placed {tiles}, for {count} points",
      step.points,
      { name, tiles },
    );
  }
  if (!view.finish_bonus) {
    return tn(
      "{name} placed {tiles}, for {count} point, and went out",
      "{name} placed {tiles}, for {count} points, and went out",
      step.points,
      { name, tiles },
    );
  }
  return tn(
    "{name} placed {tiles}, for {count} point, with {bonus} for going out",
    "{name} placed {tiles}, for {count} points, with {bonus} for going out",
    step.points,
    { name, tiles, bonus: FINISH_BONUS },
  );
}

/** Put a past move into a sentence. @param {Step} step */
export function describe(step, /** @type {State<QwirkleView>} */ state) {
  const move = whatWasDone(step, state);
  const { history, last_qwirkles: count } = state.view;
  return count && step === history.at(-1)
    ? tn("{move}: a Qwirkle", "{move}: {count} Qwirkles", count, { move })
    : move;
}

/**
 * Whether a move that is yet to be played amounts to a pass.
 * @param {string} move @param {QwirkleView} view
 */
export const isPass = (move, view) =>
  move === "pass" || (move.startsWith("replace") && !view.bag_size);
