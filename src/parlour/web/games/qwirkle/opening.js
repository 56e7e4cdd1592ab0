// Building the first turn. The server lists each opening once, in a row at
// one spot, and accepts the same tiles anywhere, across or down.
import { byPlace, cellKey, neighbours, placeMove } from "./tile.js";

/**
 * Return the tiles in reading order if they lie in one unbroken row or column.
 * @param {Placed[]} tiles
 */
function inLine(tiles) {
  const line = [...tiles].sort(byPlace);
  const { row, column } = line[0];
  const across = line.every((t, n) => t.row === row && t.column === column + n);
  const down = line.every((t, n) => t.column === column && t.row === row + n);
  return across || down ? line : null;
}

/**
 * Index the openings, as `offersFrom` does the later turns.
 * @param {Placed[][]} listed @param {number[]} points
 * @returns {Offers}
 */
export function openingOffers(listed, points) {
  const opening = listed[0] ?? [];
  const kinds = [...new Set(listed.flat().map(({ tile }) => tile))];

  /** Find a listed opening that begins with these. @param {Placed[]} tiles */
  function begun(tiles) {
    const line = inLine(tiles);
    return listed.findIndex((whole) =>
      line?.every(({ tile }, n) => whole[n]?.tile === tile),
    );
  }

  return {
    opening,
    move(tiles) {
      if (!tiles.length || tiles.length < opening.length) return undefined;
      const index = begun(tiles);
      if (index < 0) return undefined;
      return { move: placeMove(tiles), points: points[index] };
    },
    allows: (tiles) => !tiles.length || begun(tiles) >= 0,
    after(tiles) {
      const near = tiles.length
        ? tiles.flatMap(neighbours)
        : opening.slice(0, 1);
      const cells = new Map(near.map((cell) => [cellKey(cell), cell]));
      return [...cells.values()]
        .sort(byPlace)
        .flatMap((cell) => kinds.map((tile) => ({ ...cell, tile })))
        .filter((next) => begun([...tiles, next]) >= 0);
    },
  };
}
