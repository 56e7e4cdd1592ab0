// Pairs as a review shows it: with every face that had been seen.

import { html } from "../../ui/html.js";
import { listed, t, tn } from "../../ui/words.js";
import { Cards, HIDDEN, REMOVED } from "./board.js";
import { faceOf } from "./faces.js";
import { cardsOf, facesIn } from "./steps.js";

/** @type {ReviewUI<PairsView>} */
export const PAIRS = {
  title: t("Pairs review"),
  score: (count) => tn("{count} pair", "{count} pairs", count),
  aidsToPlay: ({ view }) => ({ recalled: facesIn(view.history) }),

  Position({ state, made, better, fact, ...rest }) {
    const turned = facesIn(/** @type {PairsStep[]} */ (made));
    // The cards that a reason names come last, to be kept in view.
    const rings = {
      played: [...turned.keys()],
      better: better.flatMap(cardsOf),
      named: fact?.cards ?? [],
    };
    const { view } = state;
    // A bare table says nothing, so the end shows where each card had lain.
    const bare = view.cards.every((lies) => lies === REMOVED);
    const cards = view.cards.map((lies, card) =>
      bare ? HIDDEN : (turned.get(card) ?? lies),
    );
    return html`
      <${Cards} table=${state} rings=${rings} cards=${cards}
        recalled=${facesIn(view.history)} ...${rest} />`;
  },

  Moves({ moves }) {
    const cards = moves.flatMap(cardsOf).map((card) => `${card + 1}`);
    const numbers = listed(cards);
    return tn("Card {numbers}", "Cards {numbers}", cards.length, { numbers });
  },

  FactPicture({ fact, state }) {
    if (fact.kind !== "missed_pair") return null;
    const seen = facesIn(state.view.history);
    const label = fact.cards.map((card) => seen.get(card)).find(Boolean);
    if (!label) return null;
    const names = fact.cards.map((card) => faceOf(label, state, card).name);
    return html`<b><bdi>${listed([...new Set(names)])}</bdi></b>`;
  },

  Aside: () => html`
    <p class="note">${t("Dim cards had been shown before.")}</p>`,
};
