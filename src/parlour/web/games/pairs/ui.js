// Pairs as the shared screens see it.

import { html } from "../../ui/html.js";
import { HAS_SERVER } from "../../ui/site-mark.js";
import { t, tn } from "../../ui/words.js";

const DEFAULTS = { cards: 24, theme: "pictures", deck: "" };
const BACK = html`<span class="back" />`;
// An exported review loads this module too, but has no folder to look in.
const cat = () => html`
  <img class="front" src=${new URL("cat.svg", import.meta.url)} alt="" />`;

/** @type {GameUI} */
export const PAIRS = {
  title: t("Pairs"),
  blurb: t("Turn two cards, and remember them."),
  rules: [
    {
      value: "classic",
      label: t("Classic"),
      about: t("See your first card before you choose the second."),
    },
    {
      value: "base",
      label: t("Both at once"),
      about: t(
        "Choose both cards before either turns. A second tap unchooses.",
      ),
    },
  ],
  links: { decks: t("Decks"), ...(HAS_SERVER && { classes: t("Classes") }) },
  fewest: 1,
  most: 8,
  secretHand: null,
  pauseMs: 2400,
  score: (count) => tn("{count} pair", "{count} pairs", count),
  defaults: DEFAULTS,
  quickOptions: DEFAULTS,
  async loadReview() {
    const parts = (await import("./review.js")).PAIRS;
    const { withPhotos } = await import("./photos.js");
    return { ...parts, Position: withPhotos(parts.Position) };
  },

  request({ cards, theme, deck }) {
    if (theme !== "deck") return { theme, options: { cards } };
    if (!deck) throw new Error(t("Choose a deck."));
    return { deck, options: { cards } };
  },

  Art: () => html`
    <div class="cards-art">${[BACK, cat(), BACK, cat(), BACK]}</div>`,
};
