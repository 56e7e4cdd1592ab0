// Reading a review: its positions, and its figures in words.
import { GAMES } from "../games.js";

const NO_TABLE = { code: "", theme: "letters", words: [] };

/** @param {Finding} finding */
export const isError = ({ verdict }) =>
  !["best", "good", "unjudged"].includes(verdict);

/** A score sheet's turn is not, unless its hand is known. @param {Finding} _ */
export const isJudged = ({ verdict }) => verdict !== "unjudged";

/** "62%". @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** "+1.5" or "−3.0". @param {number} value */
export function signed(value) {
  const size = Math.abs(value).toFixed(1);
  return Number(size) ? `${value < 0 ? "−" : "+"}${size}` : size;
}

/** What a loss is counted in. @param {Review} review */
export const lossUnit = ({ report }) =>
  report.players.length === 1 ? "turns" : `${GAMES[report.game].unit}s`;

/** "3.2 points". @param {number} loss @param {Review} review */
export const cost = (loss, review) =>
  `${loss.toFixed(loss && loss < 1 ? 2 : 1)} ${lossUnit(review)}`;

/**
 * Return the game before a move, as a table shows it to the mover.
 * @param {Review} review @param {number} index
 * @returns {State}
 */
export function stateAt({ report, table, bots, history, views }, index) {
  return {
    ...(table ?? NO_TABLE),
    version: index,
    status: "playing",
    game: report.game,
    rules: report.rules,
    options: {},
    hints: false,
    seat: views[index].turn,
    host: false,
    players: report.players.map(({ name }, n) => ({ name, bot: bots[n] })),
    notices: [],
    winners: report.winners,
    rematch: null,
    previous: null,
    show_unseen: true,
    resigned: [],
    take_backs: 0,
    can_take_back: false,
    can_claim: false,
    counts: false,
    ending: null,
    stand_ins: [],
    history_start: 0,
    view: /** @type {View} */ ({
      ...views[index],
      history: history.slice(0, index),
    }),
  };
}
