// What a host chooses for Pairs: the faces, and how many cards.
import { activePlayer } from "../../app/players.js";
import { get } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html } from "../../ui/html.js";
import { Choice, Problem, typed } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";

export const SIZES = [12, 20, 24, 36, 48];
const THEMES = [
  { value: "pictures", label: t("Pictures") },
  { value: "letters", label: t("Letters") },
  { value: "deck", label: t("A deck") },
];

/** The usual sizes, cut down to what a deck fills. @param {FoundDeck} deck */
export const sizesFor = (deck) => [
  ...new Set(SIZES.map((size) => Math.min(size, deck.most_cards))),
];

/** @typedef {{theme: string, deck: string, cards: number}} Chosen */

/** @param {{value: Chosen, onChange(value: Chosen): void}} props */
export function Options({ value, onChange }) {
  const token = activePlayer()?.token;
  const isDeck = value.theme === "deck";
  const load = () => get("decks", { token });
  const { data, problem } = useRead(isDeck && load, [token]);
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ to) =>
    onChange({ ...value, [name]: to });
  const deckField = html`
    <div class="inline">
      <label class="field">
        ${t("Deck")}
        <select value=${value.deck} onChange=${typed(set("deck"))} required>
          <option value="">${t("Choose one")}</option>
          ${[...(data?.own ?? []), ...(data?.shipped ?? [])].map(
            ({ id, title }) => html`<option value=${id}>${title}</option>`,
          )}
        </select>
      </label>
      <a class="button" href="#decks/new">${t("Make one")}</a>
    </div>`;
  return html`
    <${Choice} legend=${t("Faces")} options=${THEMES} value=${value.theme}
      onChange=${set("theme")} />
    ${isDeck && deckField}
    <${Problem} message=${problem} />
    <${Choice} legend=${t("Cards")} value=${value.cards}
      onChange=${set("cards")}
      options=${SIZES.map((size) => ({ value: size, label: size }))} />`;
}
