// Pairs as a review shows it: with every face that had been seen.
import { Cards } from "../pairs/board.js";
import { Play, cardsOf } from "../pairs/play.js";
import { html, listed, useState } from "../ui/html.js";

/** @param {string} move */
const cardsIn = (move) => cardsOf({ move, seat: 0, points: 0 });

/** @param {Step[]} steps @returns {Map<number, string>} */
const facesIn = (steps) =>
  new Map(
    steps.flatMap((step) =>
      (step.faces ?? []).map((face, n) => [cardsOf(step)[n], face]),
    ),
  );

/** @type {ReviewKind} */
export const PAIRS = {
  Play(sitting) {
    const [recalled] = useState(() => facesIn(sitting.state.view.history));
    return html`<${Play} ...${sitting} recalled=${recalled} />`;
  },

  /** @param {{state: State<PairsView>, made: Step[], better: ?string}} props */
  Position({ state, made, better }) {
    const turned = facesIn(made);
    const rings = new Map([...turned.keys()].map((card) => [card, "played"]));
    for (const card of cardsIn(better ?? "")) rings.set(card, "better");
    return html`
      <${Cards} table=${state} rings=${rings}
        cards=${state.view.cards.map((lies, card) => turned.get(card) ?? lies)}
        recalled=${facesIn(state.view.history)} />`;
  },

  Moves({ moves }) {
    const cards = moves.flatMap(cardsIn).map((card) => `${card + 1}`);
    return `${cards.length > 1 ? "Cards" : "Card"} ${listed(cards)}`;
  },

  Reason: ({ text }) => text,

  Aside: () => html`<p class="note">Small cards had been seen before.</p>`,
};
