// Qwirkle as a review shows it.
import { Board } from "./board.js";
import { BagChip } from "./chips.js";
import { boardSize } from "./edge.js";
import { positionLink, positionOf } from "./position.js";
import { Play } from "./play.js";
import { cellKey, mini, readPlaced } from "./tile.js";
import { isPass } from "./words.js";
import { html } from "../../ui/html.js";

const CODE = /\b([ROYGBP][1-6])\b/g;
const smallScreen = matchMedia("(max-width: 559px), (max-height: 519px)");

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
    if (verb === "score") return "Kept in points";
    if (isPass(move, state.view)) return "Pass";
    // A score sheet knows only how many tiles were swapped.
    if (/^\d/.test(tiles[0])) return `Swap ${tiles[0]}`;
    if (verb === "replace") return ["Swap ", tiles.map((tile) => mini(tile))];
    return readPlaced(move).map(({ tile, row, column }) =>
      mini(tile, ` at row ${row}, column ${column}`),
    );
  },

  Reason: ({ text }) =>
    text.split(CODE).map((piece, n) => (n % 2 ? mini(piece) : piece)),

  /** @param {{state: State<QwirkleView>}} props */
  Aside: ({ state }) => state.view.hand.length > 0 && html`
    <p class="hand">
      <span class="note">In hand</span>
      ${state.view.hand.map((tile) => mini(tile))}
    </p>`,

  /** @param {State<QwirkleView>} state */
  analysisLink({ view }) {
    // After a turn in points, a sheet no longer knows the board.
    const isKnown = !view.history.some(({ move }) => move.startsWith("score"));
    return isKnown && !view.is_over ? positionLink(positionOf(view)) : null;
  },
};
