// The parts of Pairs that the home page does without.
import { html } from "../../ui/html.js";
import { listed, t, tn } from "../../ui/words.js";
import { faceOf } from "./faces.js";
import { CARDS_A_TURN, cardsOf, latestFaces } from "./steps.js";

export { Options } from "./options.js";
export { hold } from "./pace.js";
export { Play } from "./play.js";
export { Settings } from "./spotlight.js";

export const help = [
  t(
    "Turn two cards. If they match, you keep them and go again. If not, " +
      "they turn back and the next player goes. The most pairs wins; alone, " +
      "aim for the fewest turns.",
  ),
  t("Keys: Tab to the cards, move with the arrows, and turn one with Enter."),
];

export const endings = { all_matched: () => t("Every pair has been found.") };

/** Every move turns as many cards as the first. @param {PairsView} view */
function turnsTaken({ history }) {
  const size = cardsOf(history[0]?.move ?? "").length;
  return Math.floor((history.length * size) / CARDS_A_TURN);
}

/** The result of a game for one. @param {State<PairsView>} state */
export const solo = ({ view }) =>
  tn("{count} turn", "{count} turns", turnsTaken(view));

/** @param {{state: State<PairsView>}} props */
export function Extras({ state: { view } }) {
  const found = view.scores.reduce((sum, pairs) => sum + pairs);
  const left = view.cards.length / 2 - found;
  return html`
    <dl class="tally">
      <div><dt>${t("Pairs left")}</dt><dd>${left}</dd></div>
      <div><dt>${t("Turns")}</dt><dd>${turnsTaken(view)}</dd></div>
    </dl>`;
}

/** A whole sentence. @param {PairsStep} step @param {State<PairsView>} state */
export function describe(step, state) {
  const latest = step === state.view.history.at(-1);
  const each = cardsOf(step.move).map((card, n) => {
    const label = latest && step.faces?.[n];
    const number = card + 1;
    if (!label) return t("card {number}", { number });
    const face = faceOf(label, state, card).name;
    return t("card {number}, {face}", { number, face });
  });
  const [{ name }, cards] = [state.players[step.seat], listed(each)];
  if (step.points) return t("{name} turned {cards}: a pair", { name, cards });
  return latest && latestFaces(state.view).size === CARDS_A_TURN
    ? t("{name} turned {cards}: no match", { name, cards })
    : t("{name} turned {cards}", { name, cards });
}

/** A move in the log. @param {PairsStep} step */
export function picture(step) {
  const [number, second] = cardsOf(step.move).map((card) => card + 1);
  return second
    ? t("cards {number} and {second}", { number, second })
    : t("card {number}", { number });
}
