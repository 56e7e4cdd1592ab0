// Looking up part-built turns in the server's list of legal placements.
import { openingOffers } from "./opening.js";
import { byPlace, cellKey, placeMove, readPlaced } from "./tile.js";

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
 * @returns {Offers}
 */
export function offersFrom({ placements = {}, more = [] }, opens = false) {
  const listed = Object.keys(placements).map(readPlaced);
  const points = Object.values(placements);
  if (opens) return openingOffers(listed, points);
  const whole = [...listed.map((all, n) => spanOf(all, points[n])), ...more];
  return {
    opening: [],
    move(tiles) {
      const [span] = holding(whole, tiles, 0);
      return span && { move: placeMove(tiles), points: span.points };
    },
    allows: (tiles) => !tiles.length || holding(whole, tiles, 0).length > 0,
    after(tiles) {
      const used = new Set(tiles.flatMap((one) => [one.tile, cellKey(one)]));
      const next = holding(whole, tiles, 1)
        .flatMap(({ cells }) => Object.entries(cells))
        .filter(([cell]) => !used.has(cell))
        .flatMap(([cell, fits]) =>
          fits.flatMap((tile) => (used.has(tile) ? [] : `${tile}@${cell}`)),
        );
      return readPlaced([...new Set(next)].join(" ")).sort(byPlace);
    },
  };
}
