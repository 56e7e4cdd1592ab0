// A tile: its name, and its place in the notation.
import { html } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { Tile } from "./drawing.js";

export { Tile };

/**
 * Each name is whole, since in some languages colour agrees with shape.
 * @type {Record<string, string>}
 */
const NAMES = {
  R1: t("red circle"),
  R2: t("red 4-star"),
  R3: t("red diamond"),
  R4: t("red square"),
  R5: t("red 6-star"),
  R6: t("red clover"),
  O1: t("orange circle"),
  O2: t("orange 4-star"),
  O3: t("orange diamond"),
  O4: t("orange square"),
  O5: t("orange 6-star"),
  O6: t("orange clover"),
  Y1: t("yellow circle"),
  Y2: t("yellow 4-star"),
  Y3: t("yellow diamond"),
  Y4: t("yellow square"),
  Y5: t("yellow 6-star"),
  Y6: t("yellow clover"),
  G1: t("green circle"),
  G2: t("green 4-star"),
  G3: t("green diamond"),
  G4: t("green square"),
  G5: t("green 6-star"),
  G6: t("green clover"),
  B1: t("blue circle"),
  B2: t("blue 4-star"),
  B3: t("blue diamond"),
  B4: t("blue square"),
  B5: t("blue 6-star"),
  B6: t("blue clover"),
  P1: t("purple circle"),
  P2: t("purple 4-star"),
  P3: t("purple diamond"),
  P4: t("purple square"),
  P5: t("purple 6-star"),
  P6: t("purple clover"),
};

/** Every kind of tile, a colour at a time. */
export const TILES = Object.keys(NAMES);

/** "red circle" for "R1". A mistyped code stays. @param {string} tile */
export const tileName = (tile) => NAMES[tile] ?? tile;

/** @param {Placed} placed */
export const placedName = ({ tile, row, column }) =>
  t("{tile} at row {row}, column {column}", { tile: NAMES[tile], row, column });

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
export const placeMove = (tiles) =>
  /* data */ `place ${tiles.map(placedText).join(" ")}`;

/** Compare cells in reading order. @param {Cell} a @param {Cell} b */
export const byPlace = (a, b) => a.row - b.row || a.column - b.column;

/** Find each "Y4@-2:5" in a text. @param {string} text @returns {Placed[]} */
export const readPlaced = (text) =>
  [...text.matchAll(/(\w\d)@(-?\d+:-?\d+)/g)].map(([, tile, key]) => ({
    tile,
    ...readCell(key),
  }));

/** A tile in a line of text. @param {string} tile @param {string} [name] */
export const mini = (tile, name = tileName(tile)) => html`
  <span class="mini" role="img" aria-label=${name}>
    <${Tile} tile=${tile} />
  </span>`;

/** @param {string[]} tiles */
export const minis = (tiles) => tiles.map((tile) => mini(tile));

/** A move in small tiles. @param {string} move */
export function miniMove(move) {
  const [verb, ...tiles] = move.split(" ");
  if (verb === "pass") return t("Pass");
  if (verb === "replace") return [t("Swap"), " ", minis(tiles)];
  return readPlaced(move).map((one) => mini(one.tile, placedName(one)));
}
