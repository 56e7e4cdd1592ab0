// Pairs as a review shows it: with every face that had been seen.
import { Cards, HIDDEN, REMOVED } from "./board.js";
import { Play, cardsOf, facesIn } from "./play.js";
import { html, listed, useState } from "../../ui/html.js";

/** @param {string} move */
const cardsIn = (move) => cardsOf({ move });

/** @type {ReviewUI} */
export const PAIRS = {
  Play(props) {
    const [recalled] = useState(() => facesIn(props.state.view.history));
    return html`<${Play} ...${props} recalled=${recalled} />`;
  },

  /**
   * @param {{state: State<PairsView>, made: PairsStep[], better: ?string}} props
   */
  Position({ state, made, better }) {
    const turned = facesIn(made);
    const rings = new Map([...turned.keys()].map((card) => [card, "played"]));
    for (const card of cardsIn(better ?? "")) {
      rings.set(card, turned.has(card) ? "played better" : "better");
    }
    // A bare table says nothing, so the end shows where each card had lain.
    const bare = state.view.cards.every((lies) => lies === REMOVED);
    const cards = state.view.cards.map((lies, card) =>
      bare ? HIDDEN : (turned.get(card) ?? lies),
    );
    return html`
      <${Cards} table=${state} rings=${rings} cards=${cards}
        recalled=${facesIn(state.view.history)} />`;
  },

  Moves({ moves }) {
    const cards = moves.flatMap(cardsIn).map((card) => `${card + 1}`);
    return `${cards.length > 1 ? "Cards" : "Card"} ${listed(cards)}`;
  },

  Reason: ({ text }) => text,

  Aside: () => html`<p class="note">Small cards had been seen before.</p>`,
};
