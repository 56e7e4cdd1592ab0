// Looking up part-built turns in the server's list of legal placements.
import { cellKey, placedText, readPlaced } from "./tile.js";

/**
 * Cells that one turn can fill, each with a different one of its tiles.
 * @typedef {{cells: Record<string, string[]>, points: number}} Span
 */

/** @param {Placed[]} tiles @param {number} points @returns {Span} */
const spanOf = (tiles, points) => ({
  cells: Object.fromEntries(tiles.map((one) => [cellKey(one), [one.tile]])),
  points,
});

/**
 * The spans that hold `tiles`, and have so many cells to spare.
 * @param {Span[]} spans @param {Placed[]} tiles @param {number} spare
 */
function holding(spans, tiles, spare) {
  const kinds = new Set(tiles.map(({ tile }) => tile));
  if (kinds.size < tiles.length) return [];
  return spans.filter(
    ({ cells }) =>
      tiles.every((one) => cells[cellKey(one)]?.includes(one.tile)) &&
      Object.keys(cells).length === tiles.length + spare,
  );
}

/**
 * Index a guide.
 * @param {{placements?: Record<string, number>, more?: Span[]}} guide
 */
export function offersFrom({ placements = {}, more = [] }, opens = false) {
  const listed = Object.keys(placements).map(readPlaced);
  const points = Object.values(placements);
  const whole = [...listed.map((all, n) => spanOf(all, points[n])), ...more];
  // An opening is legal only when complete, so its beginnings count too.
  const stages = opens
    ? listed.flatMap((all) => all.map((_, n) => spanOf(all.slice(0, n + 1), 0)))
    : whole;
  return {
    /** The cells that an opening covers. */
    opening: opens ? (listed[0] ?? []) : [],
    /** The legal move that places just these. @param {Placed[]} tiles */
    move(tiles) {
      const [span] = holding(whole, tiles, 0);
      const move = `place ${tiles.map(placedText).join(" ")}`;
      return span && { move, points: span.points };
    },
    /** Whether a turn can stand like this. @param {Placed[]} tiles */
    allows: (tiles) => !tiles.length || holding(stages, tiles, 0).length > 0,
    /** Every tile and cell that can come next. @param {Placed[]} tiles */
    after(tiles) {
      const used = new Set(tiles.flatMap((one) => [one.tile, cellKey(one)]));
      const next = holding(stages, tiles, 1)
        .flatMap(({ cells }) => Object.entries(cells))
        .filter(([cell]) => !used.has(cell))
        .flatMap(([cell, fits]) =>
          fits.flatMap((tile) => (used.has(tile) ? [] : `${tile}@${cell}`)),
        );
      return readPlaced([...new Set(next)].join(" ")).sort(
        (a, b) => a.row - b.row || a.column - b.column,
      );
    },
  };
}
