// How a game ended, in a few words.
import { GAMES } from "../games.js";
import { whoWon } from "../names.js";
import { listed } from "../../ui/html.js";

/**
 * Whether it ended because it was declined, so that nobody won or lost.
 * @param {Pick<State, "ending" | "resigned" | "declined">} game
 */
export const wasDeclined = ({ ending, resigned, declined }) =>
  ending === "resigned" && declined.length === resigned.length;

/** For a seat that gave up. @param {State} state @param {number} seat */
export const howLeft = ({ declined }, seat) =>
  declined.includes(seat) ? "Declined" : "Resigned";

/** @param {State} state */
export function outcome(state) {
  const names = state.winners.map((seat) => state.players[seat].name);
  const { solo } = GAMES[state.game];
  if (solo && state.players.length === 1) {
    const stopped = ["move_limit", "resigned"].includes(state.ending ?? "");
    return `${stopped ? "Stopped after" : "Done in"} ${solo(state)}`;
  }
  if (wasDeclined(state)) return "Game declined";
  return whoWon(names);
}

/** Say why a game ended, if the reason is known. @param {State} state */
export function whyEnded(state) {
  if (state.ending === "resigned") {
    const names = state.resigned.map((seat) => state.players[seat].name);
    const verb = wasDeclined(state) ? "declined" : "resigned";
    return `${listed(names)} ${verb}.`;
  }
  if (state.ending !== "move_limit") {
    return GAMES[state.game].endings[state.ending ?? ""]?.(state);
  }
  const moves = state.view.history.length.toLocaleString("en");
  return `The table reached its limit of ${moves} moves, so the scores stand.`;
}
