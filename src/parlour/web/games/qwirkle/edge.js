// Where a board ends, for the rules whose board does.

/** The side of the square in cells, by rule set. The server judges moves. */
const SIZES = new Map([["base", 26]]);

/** @param {{rules: string}} view */
export const boardSize = (view) => SIZES.get(view.rules);

/** @param {Cell} cell @param {number | undefined} size */
export const isOnBoard = ({ row, column }, size) =>
  !size || (Math.min(row, column) >= 0 && Math.max(row, column) < size);
