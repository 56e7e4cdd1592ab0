// Reading a sheet's turns: the board that they make, and their words.
import { listed, t, tn } from "../../../../ui/words.js";
import { positionLink, positionOf } from "../../position.js";
import { placedText, readPlaced } from "../../tile.js";
import { pointsInWords } from "../entering.js";
import { inWords } from "../picker.js";

/** @typedef {ReturnType<typeof before>} Moment */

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

/** What a turn was, if its points do not say. @param {{move: string}} turn */
export function remark({ move }) {
  const [verb, ...rest] = move.split(" ");
  if (verb === "replace")
    return t("swapped {count}", { count: Number(rest[0]) || rest.length });
  if (rest[1] === "out") return t("went out");
  return verb === "pass" ? t("passed") : "";
}

/** "13 points, went out". @param {{move: string, points: number}} turn */
export const worthInWords = (turn) =>
  [pointsInWords(turn.points || 0), remark(turn)].filter(Boolean).join(", ");

/** @param {SheetState} state @param {number} index */
export const misfitInWords = ({ turns }, index) =>
  t("Turn {number} no longer fits, but keeps its points. {cause}", {
    number: index + 1,
    cause: inWords(turns[index].problem ?? ""),
  });

/** "Ann wins". @param {SheetState} state */
export const outcome = ({ winners, names }) =>
  tn("{names} wins", "{names} draw", winners.length, {
    names: listed(winners.map((seat) => names[seat])),
  });

/** @param {SheetState} state */
export function endingInWords({ ending, turns, names, bonus }) {
  if (ending === "nothing_fits")
    return t("No tile that is left fits the board.");
  if (ending === "idle")
    return t("Too many turns went by with no tile placed.");
  if (ending !== "went_out") return t("The game was ended with nobody out.");
  const played = turns.filter(
    ({ move, problem }) => !problem && move !== "end",
  );
  return tn(
    "{name} went out, for {count} point more.",
    "{name} went out, for {count} points more.",
    bonus,
    { name: names[played[played.length - 1].seat] },
  );
}
