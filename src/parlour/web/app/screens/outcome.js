// How a game ended, in a few words.
import { GAMES } from "../games.js";
import { UNNAMED } from "../players.js";
import { listed } from "../../ui/html.js";

/** @param {State} state */
export function outcome(state) {
  const names = state.winners.map((seat) => state.players[seat].name);
  const { solo } = GAMES[state.game];
  if (solo && state.players.length === 1) {
    const stopped = ["move_limit", "resigned"].includes(state.ending ?? "");
    return `${stopped ? "Stopped after" : "Done in"} ${solo(state)}`;
  }
  if (names.length > 1) return `${listed(names)} draw`;
  return names[0] === UNNAMED ? "You win" : `${names[0]} wins`;
}

/** Say why a game ended, if the reason is known. @param {State} state */
export function whyEnded(state) {
  if (state.ending === "resigned") {
    const names = state.resigned.map((seat) => state.players[seat].name);
    return `${listed(names)} resigned.`;
  }
  if (state.ending !== "move_limit") {
    return GAMES[state.game].endings[state.ending ?? ""]?.(state);
  }
  const moves = state.view.history.length.toLocaleString("en");
  return `The table reached its limit of ${moves} moves, so the scores stand.`;
}
