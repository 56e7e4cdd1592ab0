// What the strip above the board tells a player, when it has something to say.
import { listed, t, tn } from "../../ui/words.js";
import { tileName } from "./tile.js";
import { FINISH_BONUS as bonus, isPass } from "./words.js";

/** The words on an empty board. @param {boolean} myTurn @param {Turn} turn */
export function prompt(myTurn, { opening: { length } }) {
  if (!myTurn) return t("Waiting for the first tiles");
  if (length < 2) return t("Tap a tile, then tap the spot where it goes.");
  return t(
    "Open with your largest set: {count} tiles of one colour or one shape.",
    { count: length },
  );
}

/** @param {Turn} turn */
function openingAdvice({ opening, staged, inHand: [held], fits }) {
  const left = opening.length - staged.length;
  if (left && held && !fits(held.tile)) {
    const [tile, size] = [tileName(held.tile), opening.length];
    return staged.length
      ? t("The {tile} is not part of this set.", { tile })
      : t("The {tile} is not part of a set of {size}.", { tile, size });
  }
  if (!staged.length) return held ? t("Put it anywhere.") : "";
  if (!left) return "";
  return staged.length > 1
    ? tn(
        "Add {count} more tile of the set, at either end.",
        "Add {count} more tiles of the set, at either end.",
        left,
      )
    : tn(
        "Add {count} more tile of the set, across or down.",
        "Add {count} more tiles of the set, across or down.",
        left,
      );
}

/**
 * Return what the mover needs to know now, or "" if the board says it all.
 * @param {Turn} turn @param {QwirkleView} view
 */
export function advice(turn, view) {
  const { guide, staged, inHand } = turn;
  if (!guide) return "";
  if (turn.swapping)
    return t("Tap the tiles to give up. A swap takes your turn.");
  if (turn.stuck) {
    return view.bag_size
      ? t("No tile fits. Swap some for new ones.")
      : t("No tile fits and the bag is empty, so pass.");
  }
  if (turn.goesOut) {
    return view.finish_bonus
      ? t("Going out ends the game, and adds {bonus} points.", { bonus })
      : t("Going out ends the game.");
  }
  if (!view.board.length) return openingAdvice(turn);
  if (!inHand[0] || turn.fits(inHand[0].tile)) return "";
  const tile = tileName(inHand[0].tile);
  return staged.length
    ? t("The {tile} cannot join this turn.", { tile })
    : t("The {tile} fits nowhere. Try a bright tile.", { tile });
}

/** Put a hint into the buttons' words. @param {Hint} hint */
export function suggest({ move, stand_in }, /** @type {QwirkleView} */ view) {
  const [verb, ...parts] = move.split(" ");
  const tiles = listed(parts.map((part) => tileName(part.split("@")[0])));
  if (isPass(move, view)) {
    return stand_in
      ? t("The computer failed. A simple move: pass.")
      : t("Hint: pass.");
  }
  if (verb === "replace") {
    return stand_in
      ? t("The computer failed. A simple move: swap {tiles}.", { tiles })
      : t("Hint: swap {tiles}.", { tiles });
  }
  return stand_in
    ? t("The computer failed. A simple move: place {tiles}.", { tiles })
    : t("Hint: place {tiles}.", { tiles });
}
