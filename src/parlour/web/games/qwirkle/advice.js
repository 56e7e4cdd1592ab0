// What the strip above the board tells a player, when it has something to say.
import { counted } from "../../ui/html.js";
import { tileName } from "./tile.js";
import { FINISH_BONUS } from "./words.js";

/** @typedef {ReturnType<typeof import("./turn.js").useTurn>} Turn */

/** The words on an empty board. @param {boolean} myTurn @param {Turn} turn */
export function prompt(myTurn, { opening: { length } }) {
  if (!myTurn) return "Waiting for the first tiles";
  return length > 1
    ? `Open with your largest set: ${length} tiles of one colour or one shape.`
    : "Tap a tile, then tap the spot where it goes.";
}

/** @param {Turn} turn */
function openingAdvice({ opening, staged, inHand, fits }) {
  const left = opening.length - staged.length;
  if (left && inHand[0] && !fits(inHand[0].tile)) {
    const set = staged.length ? "this set" : `a set of ${opening.length}`;
    return `The ${tileName(inHand[0].tile)} is not part of ${set}.`;
  }
  if (!staged.length) return inHand[0] ? "Put it anywhere." : "";
  if (!left) return "";
  const where = staged.length > 1 ? "at either end" : "across or down";
  return `Add ${counted(left, "more tile")} of the set, ${where}.`;
}

/**
 * Return what the mover needs to know now, or "" if the board says it all.
 * @param {Turn} turn @param {QwirkleView} view
 */
export function advice(turn, view) {
  const { guide, staged, inHand } = turn;
  if (!guide) return "";
  if (turn.swapping) return "Tap the tiles to give up. A swap takes your turn.";
  if (turn.stuck) {
    return view.bag_size
      ? "No tile fits. Swap some for new ones."
      : "No tile fits and the bag is empty, so pass.";
  }
  if (turn.goesOut) {
    return view.finish_bonus
      ? `Going out ends the game, and adds ${FINISH_BONUS} points.`
      : "Going out ends the game.";
  }
  if (!view.board.length) return openingAdvice(turn);
  if (!inHand[0] || turn.fits(inHand[0].tile)) return "";
  const name = tileName(inHand[0].tile);
  return staged.length
    ? `The ${name} cannot join this turn.`
    : `The ${name} fits nowhere. Try a bright tile.`;
}
