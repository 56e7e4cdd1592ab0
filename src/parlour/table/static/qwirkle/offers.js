// Looking up part-built turns in the server's list of legal placements.
import { cellKey, placedText, readPlaced } from "./tile.js";

/** @param {Placed[]} tiles */
const keyOf = (tiles) => tiles.map(placedText).sort().join(" ");

/** Index a guide's placements. @param {Record<string, number>} placements */
export function offersFrom(placements, boardIsEmpty = false) {
  const moves = Object.entries(placements).map(([move, points]) => ({
    move,
    points,
    tiles: readPlaced(move),
  }));
  const whole = new Map(moves.map((offer) => [keyOf(offer.tiles), offer]));
  // An opening is legal only when complete, so its beginnings count too.
  const stages = moves.flatMap(({ tiles }) =>
    boardIsEmpty ? tiles.map((_, n) => tiles.slice(0, n + 1)) : [tiles],
  );
  const staged = new Set(stages.map(keyOf));
  return {
    /** The cells that an opening covers. */
    opening: boardIsEmpty ? (moves[0]?.tiles ?? []) : [],
    /** The legal move that places just these. @param {Placed[]} tiles */
    move: (tiles) => whole.get(keyOf(tiles)),
    /** Whether a turn can stand like this. @param {Placed[]} tiles */
    allows: (tiles) => !tiles.length || staged.has(keyOf(tiles)),
    /** Every tile and cell that can come next. @param {Placed[]} tiles */
    after(tiles) {
      const down = new Set(tiles.map(placedText));
      const next = stages
        .filter((stage) => stage.length === tiles.length + 1)
        .map((stage) => stage.filter((one) => !down.has(placedText(one))))
        .flatMap((rest) => (rest.length === 1 ? rest : []));
      const once = new Map(next.map((one) => [one.tile + cellKey(one), one]));
      return [...once.values()].sort(
        (a, b) => a.row - b.row || a.column - b.column,
      );
    },
  };
}
