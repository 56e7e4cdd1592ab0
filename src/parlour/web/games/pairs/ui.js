// Pairs as the shared screens see it.
import { html } from "../../ui/html.js";
import { lazy } from "../../ui/lazy.js";
import { listed, t, tn } from "../../ui/words.js";
import { Drawing, faceOf } from "./faces.js";
import { holdFor } from "./pace.js";
import { cardsOf, latestFaces } from "./steps.js";

const DEFAULTS = { cards: 24, theme: "pictures", deck: "" };
const PLAIN = { code: "", theme: "", deck: null };
const BOX_ART = ["", "H", "", "H", ""];
const OPTIONS = lazy(async () => (await import("./options.js")).Options);
const PLAY = lazy(async () => (await import("./play.js")).Play);
const SETTINGS = lazy(async () => (await import("./settings.js")).Settings);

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
  links: { decks: t("Decks") },
  fewest: 1,
  most: 8,
  secretHand: null,
  pauseMs: 2400,
  unit: "pair",
  score: (count) => tn("{count} pair", "{count} pairs", count),
  defaults: DEFAULTS,
  quickOptions: DEFAULTS,
  Options: OPTIONS.Component,
  loadOptions: OPTIONS.load,
  Play: PLAY.Component,
  Settings: SETTINGS.Component,
  async loadPlay() {
    await Promise.all([PLAY.load(), SETTINGS.load()]);
  },
  loadReview: () => import("./review.js").then((parts) => parts.PAIRS),

  request({ cards, theme, deck }) {
    if (theme !== "deck") return { theme, options: { cards } };
    if (!deck) throw new Error("Choose a deck.");
    return { deck, options: { cards } };
  },

  companion: {
    title: "Pairs with your own cards",
    blurb: "Words, sums or photos, and a link for a whole class.",
    screens: { decks: "Decks", "decks/new": "Make a deck" },
    ownFile: {
      begins: /^PK/,
      async open() {
        throw new Error("A deck or a list opens under “Make a deck”.");
      },
    },
  },

  Art: () => html`
    <div class="cards-art">
      ${BOX_ART.map((label) => html`
        <span class="flipper">
          ${label
            ? html`
              <span class="front">
                <${Drawing} shapes=${faceOf(label, PLAIN, 0).shapes} />
              </span>`
            : html`<span class="back" />`}
        </span>`)}
    </div>`,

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
      const number = card + 1;
      if (!label) return t("card {number}", { number });
      const face = faceOf(label, state, card).name;
      return t("card {number}, {face}", { number, face });
    });
    const told = { name: state.players[step.seat].name, cards: listed(cards) };
    if (step.points) return t("{name} turned {cards}: a pair", told);
    return latest && latestFaces(state.view).size === 2
      ? t("{name} turned {cards}: no match", told)
      : t("{name} turned {cards}", told);
  },

  picture: (step) => `card ${listed(cardsOf(step).map((n) => `${n + 1}`))}`,

  hold({ view, deck }) {
    if (latestFaces(view).size < 2) return null;
    return holdFor(view.history.at(-1).points > 0, Boolean(deck));
  },

  endings: { all_matched: () => "Every pair has been found." },

  solo: (state) => tn("{count} turn", "{count} turns", turnsTaken(state)),
};
