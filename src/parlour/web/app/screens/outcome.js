// How a game ended, in a few words.
import { TABLES } from "../../games/tables.js";
import { listed, t } from "../../ui/words.js";
import { whoWon } from "../names.js";

/** Whether it was declined, so that nobody won or lost. @param {State} _ */
export const wasDeclined = ({ ending, resigned, declined }) =>
  ending === "resigned" && declined.length === resigned.length;

/** For a seat that gave up. @param {State} state @param {number} seat */
export const howLeft = ({ declined }, seat) =>
  declined.includes(seat) ? t("Declined") : t("Resigned");

/** @param {State} state */
export function outcome(state) {
  const turns = state.players.length === 1 && TABLES[state.game].solo?.(state);
  if (turns) {
    return ["move_limit", "resigned"].includes(state.ending ?? "")
      ? t("Stopped after {turns}", { turns })
      : t("Done in {turns}", { turns });
  }
  if (wasDeclined(state)) return t("Game declined");
  return whoWon(state.winners.map((seat) => state.players[seat].name));
}

/** Say why a game ended, if the reason is known. @param {State} state */
export function whyEnded(state) {
  const notice = state.notices.at(-1);
  const lastOut = state.players[state.resigned.at(-1) ?? -1];
  if (state.ending === "resigned" && notice?.what === "left") {
    const { name } = notice;
    if (name === lastOut.name) {
      return t("{name} did not move for two weeks.", { name });
    }
  }
  if (state.ending === "resigned") {
    const names = listed(state.resigned.map((n) => state.players[n].name));
    return wasDeclined(state)
      ? t("{names} declined.", { names })
      : t("{names} resigned.", { names });
  }
  if (state.ending !== "move_limit") {
    return TABLES[state.game].endings[state.ending ?? ""]?.(state);
  }
  const moves = state.view.history.length.toLocaleString("en");
  return t("The table reached its limit of {moves} moves, so scores stand.", {
    moves,
  });
}
