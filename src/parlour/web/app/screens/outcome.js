// How a game ended, in a few words.
import { GAMES } from "../games.js";
import { listed } from "../../ui/html.js";

/** @param {State} state */
export function outcome(state) {
  const names = state.winners.map((seat) => state.players[seat].name);
  const { solo } = GAMES[state.game];
  if (solo && state.players.length === 1) return `Done in ${solo(state)}`;
  if (names.length > 1) return `${listed(names)} draw`;
  return names[0] === "You" ? "You win" : `${names[0]} wins`;
}
