// Qwirkle as a review shows it.

import { html } from "../../ui/html.js";
import { t, tn } from "../../ui/words.js";
import { Board } from "./board.js";
import { boardSize } from "./edge.js";
import { positionLink, positionOf } from "./position.js";
import { cellKey, miniMove, minis, readCell, readPlaced } from "./tile.js";
import { isPass } from "./words.js";

const smallScreen = matchMedia("(max-width: 559px), (max-height: 519px)");

/**
 * Say whether two moves would share a cell or a line, if both were down.
 * @param {Cell[]} board @param {Cell[]} one @param {Cell[]} other
 */
function wouldMeet(board, one, other) {
  const filled = new Set([...board, ...one].map(cellKey));
  const goals = new Set(other.map(cellKey));
  /** @type {(cell: Cell, down: number, right: number) => boolean} */
  function leadsToGoal(cell, down, right) {
    if (goals.has(cellKey(cell))) return true;
    const next = { row: cell.row + down, column: cell.column + right };
    return filled.has(cellKey(cell)) && leadsToGoal(next, down, right);
  }
  return one.some((cell) =>
    [1, -1].some((by) => leadsToGoal(cell, by, 0) || leadsToGoal(cell, 0, by)),
  );
}

/** The key to a ring. @param {string} kind @param {string} label */
const chip = (kind, label) => html`<p class="chip ${kind}"><i />${label}</p>`;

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
    const [meant, other] = isOfBetter ? [advised, played] : [played, advised];
    // At full size the two moves could make a line that the rules forbid, so
    // the one that the reason does not speak of is drawn small.
    const isInset = wouldMeet(board, [...meant, ...later], other);
    const full = (/** @type {Placed[]} */ move) =>
      isInset && move === other ? [] : move;
    const kind = isOfBetter ? "marked" : "ghost";
    const lines = (fact?.lines ?? []).map((line) => line.map(readCell));
    const latest = playedOut ? readPlaced(made.at(-1)?.move ?? "") : played;
    const pointedAt = [...latest, ...advised, ...later, ...lines.flat()];
    const chips = html`
      <div class="chips">
        ${played.length > 0 && !playedOut && chip("", t("Played"))}
        ${advised.length > 0 && chip("coach", t("Coach"))}
        ${later.length > 0 && chip("later", t("Next"))}
      </div>`;
    const unplaced = html`
      <p class="chip coach unplaced">
        <i />${t("Coach:")} <${QWIRKLE.Moves} moves=${better} state=${state} />
      </p>`;
    return html`
      <${Board} tiles=${[...board, ...full(played)]} ringed=${made}
        ghosts=${full(advised)} later=${later} pointedAt=${pointedAt}
        insets=${isInset ? other.map((placed) => ({ ...placed, kind })) : []}
        outlines=${lines.map((cells) => ({ cells, kind: "fact" }))}
        closeUp=${smallScreen.matches ? pointedAt : []} chips=${chips}
        size=${boardSize(view)} bag=${view.bag_size}>
        ${better.length > 0 && !advised.length && unplaced}
      <//>`;
  },

  Moves({ moves: [move], state }) {
    const [verb, ...tiles] = move.split(" ");
    if (verb === "score") return t("Kept in points");
    if (isPass(move, state.view)) return t("Pass");
    // A score sheet knows only how many tiles were swapped.
    if (/^\d/.test(tiles[0])) return t("Swap {count}", { count: tiles[0] });
    return miniMove(move);
  },

  FactPicture: ({ fact }) => minis(fact.tiles),

  Aside: ({ state }) =>
    state.view.hand.length > 0 &&
    html`
    <p class="hand">
      <span class="note">${t("In hand")}</span>
      ${minis(state.view.hand)}
    </p>`,

  analysisLink({ view }) {
    // After a turn in points, a sheet no longer knows the board.
    const isKnown = !view.history.some(({ move }) => move.startsWith("score"));
    return isKnown && !view.is_over ? positionLink(positionOf(view)) : null;
  },
};
