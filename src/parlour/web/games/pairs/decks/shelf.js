// The list of decks: the player's own, and those that come with Parlour.
import { Page } from "../../../app/screens/frame.js";
import { counted, html } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { Problem } from "../../../ui/widgets.js";
import { useFetched } from "./calls.js";
import { NEW, storedDraft } from "./draft.js";
import { visitedDecks } from "./visited.js";

export function Shelf() {
  const { found, problem } = useFetched("decks");
  return html`
    <${Page} title="Decks for Pairs">
      <a class="button primary" href="#decks/new">
        <${Icon} name="plus" />
        ${storedDraft(NEW) ? "Go on with your new deck" : "Make a deck"}
      </a>
      <${Problem} message=${problem} />
      <${Decks} title="Yours" decks=${found?.own} />
      <${Decks} title="From links you opened" decks=${visitedDecks()} />
      <${Decks} title="For children" decks=${found?.shipped} />
    <//>`;
}

/** @param {{title: string, decks?: ListedDeck[]}} props */
function Decks({ title, decks }) {
  if (!decks?.length) return null;
  return html`
    <section class="card stack" aria-label=${title}>
      <h2>${title}</h2>
      <ul class="list">
        ${decks.map(
          ({ id, title, size, shared }) => html`
          <li>
            <a class="resume" href="#decks/${id}">
              <span class="grow">
                <b dir="auto">${title}</b>
                <small>${counted(size, "pair")}</small>
              </span>
              ${shared && html`<span class="tag">Shared</span>`}
              <${Icon} name="next" />
            </a>
          </li>`,
        )}
      </ul>
    </section>`;
}
