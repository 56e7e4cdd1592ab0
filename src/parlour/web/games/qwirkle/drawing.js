// The drawing of a tile.
import { html } from "../../ui/html.js";

/** @param {number} points @param {number} outer @param {number} inner */
function star(points, outer, inner, turn = 0) {
  const corners = Array.from({ length: 2 * points }, (_, n) => {
    const angle = (n / points + turn) * Math.PI;
    const radius = n % 2 ? inner : outer;
    const corner = [Math.sin(angle) * radius, -Math.cos(angle) * radius];
    return corner.map((part) => part.toFixed(1));
  });
  return `M${corners.join("L")}z`;
}

const HUES = /* data */ ["red", "orange", "yellow", "green", "blue", "purple"];
const SHAPES = /* data */ [
  "M0-30a30 30 0 100 60 30 30 0 100-60z",
  star(4, 44, 16, 0.25),
  "M0-35L35 0 0 35-35 0z",
  "M-26-26h52v52h-52z",
  star(6, 36, 18),
  "M-9-9A14 14 0 119-9 14 14 0 119 9 14 14 0 11-9 9 14 14 0 11-9-9z",
];

/**
 * The colour's initial is stamped on the shape, so hue is never the only cue.
 * @param {{tile: string}} props
 */
export const Tile = ({ tile: [colour, shape] }) => html`
  <svg class="tile ${HUES.find((hue) => hue[0] === colour.toLowerCase())}"
    viewBox="-50 -50 100 100" aria-hidden="true">
    <rect class="edge" x="-48" y="-46" width="96" height="95" rx="15" />
    <rect class="top" x="-48" y="-48" width="96" height="91" rx="15" />
    <path d=${SHAPES[Number(shape) - 1]} transform="translate(0 -2)" />
    <text y="8">${colour}</text>
  </svg>`;
