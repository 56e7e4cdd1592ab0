// How long this device shows the cards that are turned.
import { stored } from "../../store/stored.js";
import { t } from "../../ui/words.js";
import { faceOf } from "./faces.js";
import { CARDS_A_TURN, facesIn, latestFaces } from "./steps.js";

// Each screen counts from when it shows the cards, however late that is.
const MISS_MS = 1700;
const GLANCE_MS = 900;
// Words take longer to take in than a picture does.
const LEAST_READING_MS = 1000;
const LETTER_MS = 40;
// A whole room needs this many times as long as one player.
const ROOM_TIMES = 2.5;
export const PACES = [
  { value: "usual", label: t("Usual"), ms: MISS_MS },
  { value: "long", label: t("Long"), ms: 3 * MISS_MS },
  { value: "tap", label: t("Until I tap"), ms: Infinity },
];
export const pace = stored("pairs-miss", PACES[0].value);

/** The time that the last move's words need. @param {State<PairsView>} state */
function readingMs(state) {
  if (!state.deck) return 0;
  const turned = [...facesIn(state.view.history.slice(-1))];
  const names = turned.map(([card, label]) => faceOf(label, state, card).name);
  return Math.max(LEAST_READING_MS, names.join("").length * LETTER_MS);
}

/** How long no tap can turn a miss back. @param {State<PairsView>} state */
export const leastMs = (state) => MISS_MS + readingMs(state);

/** @param {State<PairsView>} state @returns {Hold | null} */
export function hold(state) {
  const { view, seat, deck } = state;
  const last = view.history.at(-1);
  const turned = latestFaces(view).size;
  if (!last || !turned) return null;
  const chosen = PACES.find(({ value }) => value === pace.value) ?? PACES[0];
  const isOwn = last.seat === seat;
  // A player must see every card of the others', since they have to learn it.
  const unhurried = (seat !== null && !isOwn) || !!deck || chosen !== PACES[0];
  const isMiss = turned === CARDS_A_TURN && !last.points;
  const ms = (isMiss ? chosen.ms : GLANCE_MS) + readingMs(state);
  if (turned < CARDS_A_TURN) return isOwn ? null : { ms, unhurried };
  return { ms, unhurried, caption: isMiss ? t("No match") : t("A pair!") };
}

/** The same for a room, which is shown both cards of each turn at length. */
export function roomHold(/** @type {State<PairsView>} */ state) {
  const usual = hold(state);
  return usual?.caption ? { ...usual, ms: usual.ms * ROOM_TIMES } : null;
}
