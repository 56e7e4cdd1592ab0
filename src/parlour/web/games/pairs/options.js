// What a host chooses for Pairs: the faces, and how many cards.
import { activePlayer } from "../../app/players.js";
import { request } from "../../net/api.js";
import { html, reason, useEffect, useState } from "../../ui/html.js";
import { Choice, Problem, typed } from "../../ui/widgets.js";

export const SIZES = [12, 20, 24, 36, 48];
const THEMES = [
  { value: "pictures", label: "Pictures" },
  { value: "letters", label: "Letters" },
  { value: "deck", label: "A deck" },
];

/** @param {{value: any, onChange(value: any): void}} props */
export function Options({ value, onChange }) {
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ to) =>
    onChange({ ...value, [name]: to });
  return html`
    <${Choice} legend="Faces" options=${THEMES} value=${value.theme}
      onChange=${set("theme")} />
    ${
      value.theme === "deck" &&
      html`
      <${DeckField} value=${value.deck} onChange=${set("deck")} />`
    }
    <${Choice} legend="Cards" value=${value.cards} onChange=${set("cards")}
      options=${SIZES.map((size) => ({ value: size, label: size }))} />`;
}

/** @param {{value: string, onChange(id: string): void}} props */
function DeckField({ value, onChange }) {
  const [decks, setDecks] = useState(/** @type {ListedDeck[]} */ ([]));
  const [problem, setProblem] = useState("");
  useEffect(() => {
    request("decks", activePlayer()?.token).then(
      ({ own, shipped }) => setDecks([...own, ...shipped]),
      (error) => setProblem(reason(error)),
    );
  }, []);
  return html`
    <div class="inline">
      <label class="field">
        Deck
        <select value=${value} onChange=${typed(onChange)} required>
          <option value="">Choose one</option>
          ${decks.map(
            ({ id, title }) => html`
            <option value=${id}>${title}</option>`,
          )}
        </select>
      </label>
      <a class="button" href="#decks/new">Make one</a>
    </div>
    <${Problem} message=${problem} />`;
}
