// Qwirkle as a review shows it.
import { Board } from "./board.js";
import { BagChip } from "./chips.js";
import { boardSize } from "./edge.js";
import { positionLink, positionOf } from "./position.js";
import { Play } from "./play.js";
import { cellKey, mini, readCell, readPlaced } from "./tile.js";
import { isPass } from "./words.js";
import { html } from "../../ui/html.js";

const smallScreen = matchMedia("(max-width: 559px), (max-height: 519px)");

const LONGEST_LINE = 6;

/** @typedef {{row: number, column: number}[]} Cells */

/** @param {Cells} some @param {Cells} others */
const couldShareALine = (some, others) =>
  some.some((a) =>
    others.some((b) => {
      const gaps = [Math.abs(a.row - b.row), Math.abs(a.column - b.column)];
      return Math.min(...gaps) === 0 && Math.max(...gaps) <= LONGEST_LINE;
    }),
  );

/** @type {ReviewUI} */
export const QWIRKLE = {
  Play,

  Position({ state: { view }, made, better, fact, playedOut }) {
    // The tiles that a fact has someone playing later.
    const isLater = !playedOut && fact?.shows[1]?.move === fact?.move;
    const later = isLater ? readPlaced(fact?.move ?? "") : [];
    const placed = made.flatMap(({ move }) => readPlaced(move));
    const instead = readPlaced(better.join(" "));
    const isOfBetter = fact?.shows[0]?.move === better[0];
    const [ours, theirs] = isOfBetter
      ? [placed, [...instead, ...later]]
      : [[...placed, ...later], instead];
    // Drawn together they could make a line that the rules forbid.
    const apart = couldShareALine(ours, theirs);
    const played = apart && isOfBetter ? [] : placed;
    const advised = apart && !isOfBetter ? [] : instead;
    const marks = new Map(
      (played.length ? made : []).flatMap(({ move, seat }) =>
        readPlaced(move).map((cell) => [cellKey(cell), seat]),
      ),
    );
    const lines = (fact?.lines ?? []).map((line) => line.map(readCell));
    const latest = playedOut ? readPlaced(made.at(-1)?.move ?? "") : played;
    const pointedAt = [...latest, ...advised, ...lines.flat()];
    // On a phone, both moves at once can leave the tiles too small to read.
    const spokenOf = [...(isOfBetter ? advised : latest), ...lines.flat()];
    const closeUp = lines.length ? spokenOf : pointedAt;
    return html`
      <${Board} tiles=${[...readPlaced(view.board.join(" ")), ...played]}
        marks=${marks} ghosts=${advised} later=${later}
        pointedAt=${smallScreen.matches ? closeUp : pointedAt}
        outlines=${lines.map((cells) => ({ cells, kind: "fact" }))}
        closeUp=${smallScreen.matches ? closeUp : []}
        size=${boardSize(view)} bag=${html`<${BagChip} view=${view} />`}
        chips=${html`
          <div class="chips">
            ${played.length > 0 && !playedOut && html`
              <p class="chip"><i />Played</p>`}
            ${advised.length > 0 && html`<p class="chip coach"><i />Coach</p>`}
            ${later.length > 0 && html`<p class="chip later"><i />Next</p>`}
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

  FactPicture: ({ fact }) => fact.tiles.map((tile) => mini(tile)),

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
