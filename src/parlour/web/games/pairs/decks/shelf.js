// The list of decks: the player's own, and those that come with Parlour.
import { activePlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { get } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { Awaiting, Problem } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { contentOf, draftsOf, newAddress } from "./draft.js";
import { classLinks } from "./lookup.js";

export function Shelf() {
  const token = activePlayer()?.token;
  const drafts = draftsOf(token).value;
  const unsaved = Object.entries(drafts).map(([id, draft]) => ({
    id,
    title: draft.title || t("No title yet"),
    size: contentOf(draft).pairs.length,
  }));
  const free = drafts.new ? newAddress() : "new";
  // A draft that goes may have been saved, after its screen was left.
  const { data, latest, problem } = useRead(
    () => get("decks", { token }),
    [token, unsaved.length],
  );
  return html`
    <${Page} title=${t("Decks for Pairs")}>
      <a class="button primary" href="#decks/${free}">
        <${Icon} name="plus" />
        ${drafts.new ? t("Make another deck") : t("Make a deck")}
      </a>
      <${Problem} message=${problem} />
      <${Decks} title=${t("Not saved yet")} decks=${unsaved} />
      ${!latest && !problem && html`<${Awaiting} />`}
      <${Decks} title=${t("Yours")} decks=${data?.own} />
      <${Decks} title=${t("From links you opened")}
        decks=${classLinks().value} />
      <${Decks} title=${t("For children")} decks=${data?.shipped} />
    <//>`;
}

/** @param {{title: string, decks?: Partial<ListedDeck>[]}} props */
function Decks({ title, decks }) {
  if (!decks?.length) return null;
  return html`
    <section class="card stack" aria-label=${title}>
      <h2>${title}</h2>
      <ul class="list">
        ${decks.map(
          ({ id, title, size = 0, shared }) => html`
          <li key=${id}>
            <a class="resume" href="#decks/${id}">
              <span class="grow">
                <b dir="auto">${title}</b>
                <small>${tn("{count} pair", "{count} pairs", size)}</small>
              </span>
              ${shared && html`<span class="tag">${t("Shared")}</span>`}
              <${Icon} name="next" />
            </a>
          </li>`,
        )}
      </ul>
    </section>`;
}
