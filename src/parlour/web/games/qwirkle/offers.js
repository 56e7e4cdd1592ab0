// Looking up part-built turns in the server's list of legal placements.
import { byPlace, cellKey, placeMove, readCell, readPlaced } from "./tile.js";

/**
 * Cells that one turn can fill, each with a different one of its tiles. A part
 * of an opening has no points.
 * @typedef {Schemas["QwirkleOpening"]} Span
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
 * Return a span that was measured from 0:0, as if it were from `origin`.
 * @param {Span} span @param {Cell} origin @returns {Span}
 */
function shifted({ cells, points }, origin) {
  const moved = Object.entries(cells).map(([key, tiles]) => {
    const { row, column } = readCell(key);
    const cell = { row: origin.row + row, column: origin.column + column };
    return [cellKey(cell), tiles];
  });
  return { cells: Object.fromEntries(moved), points };
}

/** Index a guide. @param {Partial<Schemas["QwirkleGuide"]>} guide */
export function offersFrom({ placements = {}, more = [], openings = [] }) {
  const listed = Object.keys(placements).map(readPlaced);
  const points = Object.values(placements);
  const whole = [...listed.map((all, n) => spanOf(all, points[n])), ...more];
  const opening = openings.length ? listed[0] : [];

  /** @param {Placed[]} tiles @param {number} spare */
  function spansWith(tiles, spare) {
    const origin = tiles[0] ?? opening[0];
    const laid = openings.map((span) => shifted(span, origin));
    return holding(laid.length ? laid : whole, tiles, spare);
  }

  return {
    /** The cells that an opening covers. */
    opening,
    /** The legal move that places just these. @param {Placed[]} tiles */
    move(tiles) {
      const points = spansWith(tiles, 0)[0]?.points;
      return points ? { move: placeMove(tiles), points } : undefined;
    },
    /** Whether a turn can stand like this. @param {Placed[]} tiles */
    allows: (tiles) => !tiles.length || spansWith(tiles, 0).length > 0,
    /** Every tile and cell that can come next. @param {Placed[]} tiles */
    after(tiles) {
      const used = new Set(tiles.flatMap((one) => [one.tile, cellKey(one)]));
      const next = spansWith(tiles, 1)
        .flatMap(({ cells }) => Object.entries(cells))
        .filter(([cell]) => !used.has(cell))
        .flatMap(([cell, fits]) =>
          fits.flatMap((tile) => (used.has(tile) ? [] : `${tile}@${cell}`)),
        );
      return readPlaced([...new Set(next)].join(" ")).sort(byPlace);
    },
  };
}
