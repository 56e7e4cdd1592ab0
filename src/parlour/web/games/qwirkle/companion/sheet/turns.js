// Reading a sheet's turns: the board that they make, and their words.
import { counted, listed } from "../../../../ui/html.js";
import { positionLink, positionOf } from "../../position.js";
import { placedText, readPlaced } from "../../tile.js";

/**
 * The sheet before a turn, or with a null `index` as it is now.
 * @param {SheetState} state @param {number | null} index
 */
export function before(state, index) {
  const turn = index === null ? undefined : state.turns[index];
  const earlier = state.turns.slice(0, index ?? undefined);
  const fitting = earlier.filter(({ problem }) => !problem);
  const scores = state.names.map(() => 0);
  for (const { seat, points } of earlier) scores[seat] += points;
  return {
    earlier,
    scores,
    seat: turn?.seat ?? state.turn,
    counts: turn ? turn.before : state.counts,
    tiles: fitting.flatMap(({ move }) => readPlaced(move)),
  };
}

/**
 * Where a turn opens on the analysis board, if the board is known.
 * @param {SheetState} state @param {number | null} index
 * @param {string[]} hand
 */
export function analysisLink(state, index, hand) {
  const { counts, tiles, scores, seat } = before(state, index);
  if (!counts) return null;
  const board = tiles.map(placedText);
  const view = { ...counts, rules: "official", board, hand, scores };
  return positionLink(positionOf({ ...view, turn: seat }));
}

/** What a turn was, if its points do not say. @param {SheetTurn} turn */
export function remark({ move }) {
  if (move.startsWith("replace")) return `swapped ${move.split(" ")[1]}`;
  if (move.endsWith(" out")) return "went out";
  return move === "pass" ? "passed" : "";
}

/** "Ann wins". @param {SheetState} state */
export function outcome({ winners, names }) {
  const named = listed(winners.map((seat) => names[seat]));
  return `${named} ${winners.length > 1 ? "draw" : "wins"}`;
}

/** @param {SheetState} state */
export function endingInWords({ ending, turns, names, counts, bonus }) {
  if (ending === "nothing_fits") return "No tile that is left fits the board.";
  if (ending === "idle") return "Too many turns went by with no tile placed.";
  if (ending !== "went_out") return "The game was ended with nobody out.";
  const out = turns.find(({ move }) => move.endsWith(" out"));
  const seat = out?.seat ?? counts?.hand_sizes.indexOf(0) ?? 0;
  return `${names[seat]} went out, for ${counted(bonus, "point")} more.`;
}
