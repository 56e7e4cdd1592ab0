// How long this device shows a turn's two cards.
import { prefer, preference } from "../../app/memory.js";

// Each screen counts from when it shows the cards, however late that is.
const MISS_MS = 1700;
const MATCH_MS = 900;
// Words take longer to take in than a picture does.
const READING_MS = 1000;
const SETTING = "pairs-miss";
export const PACES = [
  { value: "usual", label: "Usual", ms: MISS_MS },
  { value: "long", label: "Long", ms: 3 * MISS_MS },
  { value: "tap", label: "Until I tap", ms: Infinity },
];

export const chosenPace = () =>
  PACES.find(({ value }) => value === preference(SETTING, "")) ?? PACES[0];

/** @param {string} value */
export const choosePace = (value) => prefer(SETTING, value);

/** @param {boolean} isMatch @param {boolean} hasDeck @returns {Hold} */
export function holdFor(isMatch, hasDeck) {
  const pace = chosenPace();
  return {
    ms: (isMatch ? MATCH_MS : pace.ms) + (hasDeck ? READING_MS : 0),
    caption: isMatch ? "A pair!" : "No match",
    unhurried: hasDeck || pace !== PACES[0],
  };
}
