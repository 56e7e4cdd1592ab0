// Pairs as the shared screens see it.
import { counted, html, listed } from "../../ui/html.js";
import { Choice, typed } from "../../ui/widgets.js";
import { Front, faceOf } from "./board.js";
import { PICTURES } from "./pictures.js";
import { Play, cardsOf, latestFaces } from "./play.js";

// Each screen counts from when it shows the cards, however late that is.
const MISS_MS = 1700;
const MATCH_MS = 900;
const SIZES = [12, 20, 24, 36, 48];
const THEMES = [
  { value: "pictures", label: "Pictures" },
  { value: "letters", label: "Letters" },
  { value: "words", label: "My words" },
];
const DEFAULTS = { cards: 24, theme: "pictures", text: "" };
const PLAIN = { code: "", theme: "", words: [] };
const BOX_ART = ["", "H", "", "H", ""];

/** Read a list as people type it, each word once. @param {string} text */
function readWords(text) {
  const words = text.split(/[\n,;\t]/).map((word) => word.trim());
  const once = new Map(words.map((word) => [word.toLowerCase(), word]));
  return [...once.values()].filter(Boolean);
}

/** @param {State<PairsView>} state */
function turnsTaken({ view: { history } }) {
  if (!history.length) return 0;
  // Every move of a game turns as many cards as its first.
  return Math.floor((history.length * cardsOf(history[0]).length) / 2);
}

/** @type {GameUI} */
export const PAIRS = {
  title: "Pairs",
  blurb: "Turn two cards, and remember them.",
  help: [
    "Turn two cards. If they match, you keep them and go again. If not, " +
      "they turn back and the next player goes. The most pairs wins; alone," +
      " aim for the fewest turns.",
    "Keys: Tab to the cards, move with the arrows, and turn one with Enter.",
  ],
  rules: [
    {
      value: "classic",
      label: "Classic",
      about: "See your first card before you choose the second.",
    },
    {
      value: "base",
      label: "Both at once",
      about: "Choose both cards before either turns. A second tap unchooses.",
    },
  ],
  fewest: 1,
  most: 8,
  secretHand: null,
  pauseMs: 2400,
  unit: "pair",
  defaults: DEFAULTS,
  quickOptions: DEFAULTS,
  Play,
  loadReview: () => import("./review.js").then((parts) => parts.PAIRS),

  request({ cards, theme, text }) {
    if (theme !== "words") return { theme, options: { cards } };
    const words = readWords(text);
    if (words.length < 2 || words.length > PICTURES.length) {
      throw new Error(`Give 2 to ${PICTURES.length} different words.`);
    }
    return { theme, words, options: { cards: 2 * words.length } };
  },

  Art: () => html`
    <div class="cards-art">
      ${BOX_ART.map((label) => html`
        <span class="flipper">
          ${label
            ? html`<${Front} face=${faceOf(label, PLAIN)} />`
            : html`<span class="back" />`}
        </span>`)}
    </div>`,

  Options({ value, onChange }) {
    const set = (/** @type {string} */ name) => (/** @type {unknown} */ to) =>
      onChange({ ...value, [name]: to });
    const cards = 2 * readWords(value.text).length;
    return html`
      <${Choice} legend="Faces" options=${THEMES} value=${value.theme}
        onChange=${set("theme")} />
      ${value.theme === "words" ? html`
        <label class="field">
          Words, with commas or one to a line
          <textarea rows="4" value=${value.text}
            onInput=${typed(set("text"))} />
          <small>That makes ${counted(cards, "card")}.</small>
        </label>` : html`
        <${Choice} legend="Cards" value=${value.cards} onChange=${set("cards")}
          options=${SIZES.map((size) => ({ value: size, label: size }))} />`
      }`;
  },

  /** @param {{state: State<PairsView>}} props */
  Extras({ state }) {
    const found = state.view.scores.reduce((sum, pairs) => sum + pairs);
    const left = state.view.cards.length / 2 - found;
    return html`
      <dl class="tally">
        <div><dt>Pairs left</dt><dd>${left}</dd></div>
        <div><dt>Turns</dt><dd>${turnsTaken(state)}</dd></div>
      </dl>`;
  },

  /** @param {PairsStep} step */
  describe(step, state) {
    const latest = step === state.view.history.at(-1);
    const cards = cardsOf(step).map((card, n) => {
      const label = latest && step.faces?.[n];
      return `card ${card + 1}${label ? `, ${faceOf(label, state).name}` : ""}`;
    });
    const missed = latest && latestFaces(state.view).size === 2;
    const verdict = step.points ? ": a pair" : missed ? ": no match" : "";
    return `turned ${listed(cards)}${verdict}`;
  },

  picture: (step) => `card ${listed(cardsOf(step).map((n) => `${n + 1}`))}`,

  hold({ view }) {
    if (latestFaces(view).size < 2) return null;
    return view.history.at(-1).points
      ? { ms: MATCH_MS, caption: "A pair!" }
      : { ms: MISS_MS, caption: "No match" };
  },

  endings: { all_matched: () => "Every pair has been found." },

  solo: (state) => counted(turnsTaken(state), "turn"),
};
