// Putting set work, and a pupil's progress with it, into words.
import { t, tn } from "../../../ui/words.js";

/** @typedef {Schemas["PupilGame"]} PupilGame */

export const WHAT_RIGHT_MEANS = t(
  "A pair is right if it was found without a miss. A miss is turning a card " +
    "and picking the wrong partner, when the right one had already been shown.",
);

/** @param {number} at In seconds since 1970. */
export const dayOf = (at) =>
  new Date(1000 * at).toLocaleDateString([], {
    day: "numeric",
    month: "short",
  });

/** Which rows were set, if not all. @param {{rows: string | null}} work */
export function rowsOf({ rows }) {
  if (rows === "") return t("Its rows were deleted");
  const spaced = rows?.replace(/, ?/g, ", ").replaceAll("-", "–");
  return spaced && t("Rows {rows}", { rows: spaced });
}

/** @param {{rows: string | null, cards: number, at: number}} work */
export const aboutWork = ({ rows, cards, at }) =>
  [rowsOf({ rows }), tn("{count} card", "{count} cards", cards), dayOf(at)]
    .filter(Boolean)
    .join(" · ");

/** @param {PupilGame} game */
export const aboutGame = ({ right, pairs, turns, gave_up }) =>
  gave_up
    ? t("gave up, with {right} of {pairs} right", { right, pairs })
    : tn(
        "{right} of {pairs} right, in {count} turn",
        "{right} of {pairs} right, in {count} turns",
        turns,
        { right, pairs },
      );

/** @param {Schemas["Progress"]} [progress] @returns {string[]} Its lines. */
export function aboutProgress(progress) {
  const { first, latest, games = 0 } = progress ?? {};
  if (!first || !latest) {
    return [progress ? t("Started, and not finished") : t("Not started")];
  }
  const earliest = t("First game, {day}: {result}", {
    day: dayOf(first.at),
    result: aboutGame(first),
  });
  if (games === 1) return [earliest];
  const last = t("Latest of {games} games, {day}: {result}", {
    games,
    day: dayOf(latest.at),
    result: aboutGame(latest),
  });
  return [earliest, last];
}
