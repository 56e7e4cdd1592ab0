// Copies of a deck: its files, its link for colleagues, and that link's screen.

import { asPlayer, usualName } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { Link } from "../../../app/screens/invite.js";
import { download, get, postAgain, postOnce } from "../../../net/client.js";
import { HAS_SERVER } from "../../../net/host.js";
import { useRead } from "../../../net/read.js";
import { html, useState } from "../../../ui/html.js";
import { ask } from "../../../ui/question.js";
import { Dialog } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { Action } from "../../../ui/write.js";
import { PAGE_ROWS } from "./lookup.js";
import { PairList } from "./sides.js";

const NOT_ALLOWED = t(
  "A colleague can have a copy of their own, by a link that is not the " +
    "pupils’ link.",
);
const ALLOWED = t("Anyone with the copying link can copy this deck.");
const WHAT_THE_LINK_GIVES = t(
  "This link is not for pupils. Whoever has it can copy the deck and its " +
    "photos. They cannot change your deck, or see its results.",
);

/** For the deck's owner. @param {{deck: FoundDeck, token: string}} props */
export function Copies({ deck: { id, title, copyable }, token }) {
  const [isAllowed, setAllowed] = useState(copyable);
  const [invite, setInvite] = useState(/** @type {Invite | null} */ (null));
  const deck = { id, token };
  /** Allowing it again gets the link that the deck has. */
  async function allow() {
    setInvite(await postAgain("decks/{id}/allow-copying", deck));
    setAllowed(true);
  }
  const question = {
    title: t("Stop the copying?"),
    text: t(
      "The copying link stops working, for good. Colleagues keep the copies " +
        "that they have made.",
    ),
    yes: t("Stop it"),
    no: t("Keep it"),
    async onYes() {
      await postAgain("decks/{id}/stop-copying", deck);
      setAllowed(false);
    },
  };
  const saveFile = () => download(`${title}.zip`, "decks/{id}/file", deck);
  const saveCsv = () => download(`${title}.csv`, "decks/{id}/pairs.csv", deck);
  const dialog = html`
    <${Dialog} title=${t("For a colleague")} onClose=${() => setInvite(null)}>
      <p>${WHAT_THE_LINK_GIVES}</p>
      <${Link} invite=${invite} />
    <//>`;
  const byLink = html`
    <p class="note">${isAllowed ? ALLOWED : NOT_ALLOWED}</p>
    <div class="buttons">
      <${Action} onRun=${allow}>
        ${isAllowed ? t("Copying link") : t("Allow copying")}
      <//>
      <button hidden=${!isAllowed} onClick=${() => ask(question)}>
        ${t("Stop copying")}
      </button>
    </div>`;
  return html`
    <section class="card stack" aria-label=${t("Copies")}>
      <h2>${t("Copies")}</h2>
      ${HAS_SERVER && byLink}
      <p class="note">
        ${t(
          "Export saves the whole deck as a file for Parlour. CSV has only " +
            "the words, for a spreadsheet. It has an apostrophe before text " +
            "such as 1/2 or -ing, so that the text stays as you wrote it.",
        )}
      </p>
      <div class="buttons">
        <${Action} onRun=${saveFile}>${t("Export")}<//>
        <${Action} onRun=${saveCsv}>${t("Save as CSV")}<//>
      </div>
      ${invite && dialog}
    </section>`;
}

/** What a colleague sees. @param {{link: string}} props */
export function CopyPage({ link }) {
  /** @param {number} start */
  const load = (start) =>
    get("decks/{link}/copy", { link, start, count: PAGE_ROWS });
  const { data: deck, problem } = useRead(() => load(0), [link]);
  /** @param {import("../../../ui/address.js").Here} here */
  async function copy(here) {
    const { id } = await asPlayer(null, ({ token }) =>
      postOnce("decks/{link}/copy", { link, token, body: {} }),
    );
    here.replace(`#decks/${id}`);
  }
  if (!deck) {
    return html`
      <${Page} title=${t("Deck")} back="#decks">
        <p role="status">${problem || t("Finding the deck…")}</p>
      <//>`;
  }
  return html`
    <${Page} title=${deck.title} back="#decks">
      <section class="card stack" aria-label=${t("Your own copy")}>
        <p>
          ${t(
            "You may have a copy of this deck, to change and to give to your " +
              "own class. It stays yours, whatever becomes of the original.",
          )}
        </p>
        <${Action} class="primary" onRun=${copy}>${t("Make my copy")}<//>
        <${Recipient} />
      </section>
      <section class="card stack" aria-label=${t("Pairs")}>
        <h2>${tn("{count} pair", "{count} pairs", deck.size)}</h2>
        <${PairList} pairs=${deck.pairs} size=${deck.size} load=${load} />
      </section>
    <//>`;
}

/** On a shared device, the active player may be the last pupil to play. */
function Recipient() {
  const name = usualName();
  if (!name) return null;
  return html`
    <p class="note">${t("The copy will belong to {name}.", { name })}</p>
    <a class="button quiet" href="#players">${t("Change the player")}</a>`;
}
