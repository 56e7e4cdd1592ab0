// Qwirkle as a review shows it.
import { Board } from "./board.js";
import { BagChip } from "./chips.js";
import { boardSize } from "./edge.js";
import { Play } from "./play.js";
import { Tile, cellKey, readPlaced, tileName } from "./tile.js";
import { isPass } from "./words.js";
import { html } from "../../ui/html.js";

const CODE = /\b([ROYGBP][1-6])\b/g;
const smallScreen = matchMedia("(max-width: 559px), (max-height: 519px)");

/** @param {string} tile @param {string} [more] For a screen reader. */
const small = (tile, more = "") => html`
  <span class="mini" role="img" aria-label="${tileName(tile)}${more}">
    <${Tile} tile=${tile} />
  </span>`;

/** @type {ReviewUI} */
export const QWIRKLE = {
  Play,

  Position({ state: { view }, made, better }) {
    const played = made.flatMap(({ move }) => readPlaced(move));
    const ghosts = readPlaced(better ?? "");
    const marks = new Map(played.map((cell) => [cellKey(cell), view.turn]));
    return html`
      <${Board} tiles=${[...readPlaced(view.board.join(" ")), ...played]}
        marks=${marks} ghosts=${ghosts}
        closeUp=${smallScreen.matches ? [...played, ...ghosts] : []}
        size=${boardSize(view)} bag=${html`<${BagChip} view=${view} />`}
        chips=${html`
          <div class="chips">
            ${played.length > 0 && html`<p class="chip"><i />Played</p>`}
            ${ghosts.length > 0 && html`<p class="chip coach"><i />Coach</p>`}
          </div>`} />`;
  },

  /** @param {{moves: string[], state: State<QwirkleView>}} props */
  Moves({ moves: [move], state }) {
    const [verb, ...tiles] = move.split(" ");
    if (isPass(move, state.view)) return "Pass";
    if (verb === "replace") return ["Swap ", tiles.map((tile) => small(tile))];
    return readPlaced(move).map(({ tile, row, column }) =>
      small(tile, ` at row ${row}, column ${column}`),
    );
  },

  Reason: ({ text }) =>
    text.split(CODE).map((piece, n) => (n % 2 ? small(piece) : piece)),

  /** @param {{state: State<QwirkleView>}} props */
  Aside: ({ state }) => html`
    <p class="hand">
      <span class="note">In hand</span>
      ${state.view.hand.map((tile) => small(tile))}
    </p>`,
};
