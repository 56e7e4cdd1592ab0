// Qwirkle as a review shows it.
import { Board } from "./board.js";
import { BagChip } from "./chips.js";
import { boardSize } from "./edge.js";
import { positionLink, positionOf } from "./position.js";
import { cellKey, mini, readCell, readPlaced } from "./tile.js";
import { isPass } from "./words.js";
import { html } from "../../ui/html.js";
import { t, tn } from "../../ui/words.js";

const smallScreen = matchMedia("(max-width: 559px), (max-height: 519px)");

const DIRECTIONS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

/**
 * Say whether two moves would share a cell or a line, if both were down.
 * @param {Cell[]} board @param {Cell[]} one @param {Cell[]} other
 */
function wouldMeet(board, one, other) {
  const filled = new Set([...board, ...one].map(cellKey));
  const goals = new Set(other.map(cellKey));
  /** @param {Cell} cell @param {number[]} step @returns {boolean} */
  function leadsToGoal(cell, step) {
    if (goals.has(cellKey(cell))) return true;
    const next = { row: cell.row + step[0], column: cell.column + step[1] };
    return filled.has(cellKey(cell)) && leadsToGoal(next, step);
  }
  return one.some((cell) => DIRECTIONS.some((step) => leadsToGoal(cell, step)));
}

/** @type {ReviewUI<QwirkleView>} */
export const QWIRKLE = {
  title: t("Qwirkle review"),
  score: (count) => tn("{count} point", "{count} points", count),

  Position({ state, made, better, fact, playedOut }) {
    const { view } = state;
    // The tiles that a fact has someone playing later.
    const isLater = !playedOut && fact?.shows[1]?.move === fact?.move;
    const later = isLater ? readPlaced(fact?.move ?? "") : [];
    const board = readPlaced(view.board.join(" "));
    const played = made.flatMap(({ move }) => readPlaced(move));
    const advised = readPlaced(better.join(" "));
    const isOfBetter = fact?.shows[0]?.move === better[0];
    const [spokenOf, other] = isOfBetter ? [advised, played] : [played, advised];
    // At full size the two moves could make a line that the rules forbid, so
    // the one that the reason does not speak of is drawn small.
    const isInset = wouldMeet(board, [...spokenOf, ...later], other);
    const full = (/** @type {Placed[]} */ move) =>
      isInset && move === other ? [] : move;
    const kind = isOfBetter ? "marked" : "ghost";
    const marks = new Map(
      made.flatMap(({ move, seat }) =>
        readPlaced(move).map((cell) => [cellKey(cell), seat]),
      ),
    );
    const lines = (fact?.lines ?? []).map((line) => line.map(readCell));
    const latest = playedOut ? readPlaced(made.at(-1)?.move ?? "") : played;
    const pointedAt = [...latest, ...advised, ...later, ...lines.flat()];
    return html`
      <${Board} tiles=${[...board, ...full(played)]} marks=${marks}
        ghosts=${full(advised)} later=${later}
        insets=${isInset ? other.map((placed) => ({ ...placed, kind })) : []}
        pointedAt=${pointedAt}
        outlines=${lines.map((cells) => ({ cells, kind: "fact" }))}
        closeUp=${smallScreen.matches ? pointedAt : []}
        size=${boardSize(view)} bag=${html`<${BagChip} view=${view} />`}
        chips=${html`
          <div class="chips">
            ${played.length > 0 && !playedOut && html`
              <p class="chip"><i />${t("Played")}</p>`}
            ${advised.length > 0 && html`
              <p class="chip coach"><i />${t("Coach")}</p>`}
            ${later.length > 0 && html`
              <p class="chip later"><i />${t("Next")}</p>`}
          </div>`}>
        ${better.length > 0 && !advised.length && html`
          <p class="chip coach unplaced">
            <i />${t("Coach:")} <${QWIRKLE.Moves} moves=${better} state=${state} />
          </p>`}
      <//>`;
  },

  Moves({ moves: [move], state }) {
    const [verb, ...tiles] = move.split(" ");
    if (verb === "score") return t("Kept in points");
    if (isPass(move, state.view)) return t("Pass");
    // A score sheet knows only how many tiles were swapped.
    if (/^\d/.test(tiles[0])) return t("Swap {count}", { count: tiles[0] });
    if (verb === "replace") {
      return [t("Swap"), " ", tiles.map((tile) => mini(tile))];
    }
    return readPlaced(move).map(({ tile, row, column }) =>
      mini(tile, ` ${t("at row {row}, column {column}", { row, column })}`),
    );
  },

  FactPicture: ({ fact }) => fact.tiles.map((tile) => mini(tile)),

  Aside: ({ state }) => state.view.hand.length > 0 && html`
    <p class="hand">
      <span class="note">${t("In hand")}</span>
      ${state.view.hand.map((tile) => mini(tile))}
    </p>`,

  analysisLink({ view }) {
    // After a turn in points, a sheet no longer knows the board.
    const isKnown = !view.history.some(({ move }) => move.startsWith("score"));
    return isKnown && !view.is_over ? positionLink(positionOf(view)) : null;
  },
};
