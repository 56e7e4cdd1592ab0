// A tile: its drawing, its name, and its place in the notation.
import { html } from "../../ui/html.js";

/** @type {Record<string, string>} */
const COLOURS = {
  R: "red",
  O: "orange",
  Y: "yellow",
  G: "green",
  B: "blue",
  P: "purple",
};

/**
 * @param {number} points
 * @param {number} outer
 * @param {number} inner
 * @param {number} turn
 */
function star(points, outer, inner, turn) {
  const corners = Array.from({ length: 2 * points }, (_, n) => {
    const angle = (n / points + turn) * Math.PI;
    const radius = n % 2 ? inner : outer;
    const corner = [Math.sin(angle) * radius, -Math.cos(angle) * radius];
    return corner.map((part) => part.toFixed(1));
  });
  return `M${corners.join("L")}z`;
}

const SHAPES = [
  ["circle", "M0-30a30 30 0 100 60 30 30 0 100-60z"],
  ["4-star", star(4, 44, 16, 0.25)],
  ["diamond", "M0-35L35 0 0 35-35 0z"],
  ["square", "M-26-26h52v52h-52z"],
  ["6-star", star(6, 36, 18, 0)],
  [
    "clover",
    "M-9-9A14 14 0 119-9 14 14 0 119 9 14 14 0 11-9 9 14 14 0 11-9-9z",
  ],
];

/** Every kind of tile, a colour at a time. */
export const TILES = Object.keys(COLOURS).flatMap((colour) =>
  SHAPES.map((_, shape) => `${colour}${shape + 1}`),
);

/** "red circle" for "R1". @param {string} tile */
export const tileName = (tile) =>
  `${COLOURS[tile[0]]} ${SHAPES[Number(tile[1]) - 1][0]}`;

/** Spell out the tile codes in a sentence. @param {string} text */
export const spelt = (text) => text.replace(/\b[ROYGBP][1-6]\b/g, tileName);

/** "-2:5". @param {Cell} cell */
export const cellKey = ({ row, column }) => `${row}:${column}`;

/** @param {string} key @returns {Cell} */
export function readCell(key) {
  const [row, column] = key.split(":").map(Number);
  return { row, column };
}

/** "Y4@-2:5". @param {Placed} placed */
export const placedText = (placed) => `${placed.tile}@${cellKey(placed)}`;

/** The move that places some tiles. @param {Placed[]} tiles */
export const placeMove = (tiles) => `place ${tiles.map(placedText).join(" ")}`;

/** Compare cells in reading order. @param {Cell} a @param {Cell} b */
export const byPlace = (a, b) => a.row - b.row || a.column - b.column;

/**
 * Find each "Y4@-2:5" in some text.
 * @param {string} text
 * @returns {Placed[]}
 */
export const readPlaced = (text) =>
  [...text.matchAll(/(\w\d)@(-?\d+):(-?\d+)/g)].map(
    ([, tile, row, column]) => ({
      tile,
      row: Number(row),
      column: Number(column),
    }),
  );

/**
 * The colour's initial is stamped on the shape, so hue is never the only cue.
 * @param {{tile: string}} props
 */
export const Tile = ({ tile }) => html`
  <svg class="tile ${COLOURS[tile[0]]}" viewBox="-50 -50 100 100"
    aria-hidden="true">
    <rect class="edge" x="-48" y="-46" width="96" height="95" rx="15" />
    <rect class="top" x="-48" y="-48" width="96" height="91" rx="15" />
    <path d=${SHAPES[Number(tile[1]) - 1][1]} transform="translate(0 -2)" />
    <text y="8">${tile[0]}</text>
  </svg>`;

/** A tile in a line of text. @param {string} tile @param {string} [more] */
export const mini = (tile, more = "") => html`
  <span class="mini" role="img" aria-label="${tileName(tile)}${more}">
    <${Tile} tile=${tile} />
  </span>`;
