// Reading a review: its positions, and its figures in words.
import { t } from "../../ui/words.js";

const NO_TABLE = { code: "", theme: "letters" };

/** @type {Record<Finding["verdict"], string>} */
export const GRADES = {
  best: t("Best"),
  good: t("Good"),
  inaccuracy: t("Inaccuracy"),
  mistake: t("Mistake"),
  blunder: t("Blunder"),
  unjudged: t("Not judged"),
};

/** @param {Finding} finding */
export const isError = ({ verdict }) =>
  !["best", "good", "unjudged"].includes(verdict);

/** A score sheet's turn is not, unless its hand is known. @param {Finding} _ */
export const isJudged = ({ verdict }) => verdict !== "unjudged";

/** "62%"; only all or nothing is "100%" or "0%". @param {number} share */
export function percent(share) {
  const rounded = Math.round(100 * share);
  if (rounded === 0 && share > 0) return "<1%";
  return rounded === 100 && share < 1 ? ">99%" : `${rounded}%`;
}

// A smaller gap would be written as 0.0.
const LEAST_GAP = 0.05;

/**
 * "−3.0 · 62% to win".
 * @param {number} gap How far a move's final lead falls short of the best's.
 * @param {number} chance
 */
export function prospects(gap, chance) {
  const toWin = t("{chance} to win", { chance: percent(chance) });
  return gap >= LEAST_GAP ? `−${gap.toFixed(1)} · ${toWin}` : toWin;
}

/**
 * Return the game before a move, as a table shows it to the mover.
 * @param {Review} review @param {number} index
 */
export function stateAt(review, index) {
  const { report, bots, history, views } = review;
  const players = report.players.map(({ name }, n) => ({ name, bot: bots[n] }));
  const view = { ...views[index], history: history.slice(0, index) };
  return stateOf(/** @type {View} */ (view), players, review);
}

/**
 * Return as much of a table as a game needs, to show a view to the mover.
 * @param {View} view @param {Player[]} players
 * @param {Pick<Review, "table" | "deck">} source
 */
export const stateOf = (view, players, { table, deck }) =>
  /** @type {State} */ ({
    ...(table ?? NO_TABLE),
    deck,
    status: "playing",
    game: view.game,
    seat: view.turn,
    players,
    show_unseen: true,
    view,
  });
