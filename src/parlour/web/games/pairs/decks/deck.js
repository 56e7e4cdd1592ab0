// One deck: playing it, and for its owner all the rest.
import { activePlayer, asPlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import {
  download,
  NOT_FOUND,
  nullIf,
  post,
  statusOf,
} from "../../../net/client.js";
import { fromHere } from "../../../ui/address.js";
import { html, useLayoutEffect } from "../../../ui/html.js";
import { ask } from "../../../ui/question.js";
import { t, tn } from "../../../ui/words.js";
import { Action } from "../../../ui/write.js";
import { Sharing } from "./class.js";
import { draftAt, draftOf, draftsOf, isPicture, newAddress } from "./draft.js";
import { classLinks, NoDeck, useDeck } from "./lookup.js";
import { PairList } from "./sides.js";
import { Starter } from "./starter.js";

// As many as a deck can hold. Many more would not fit in a request's head.
const MOST_SPARED = 200;
const MOST_LINKS = 20;

/** @param {{id: string}} props */
export function DeckPage({ id }) {
  const token = activePlayer()?.token;
  // A draft that goes may have been saved, after its screen was left.
  const found = useDeck(id, Object.keys(draftsOf(token).value).length);
  const { data, latest, error } = found;
  // A deck that anyone may see stays on show while the player changes.
  const deck = data ?? (latest?.version || error ? null : latest);
  const isGone = statusOf(error) === NOT_FOUND;
  useLayoutEffect(() => {
    if (!deck?.reported && !isGone) return;
    const link = deck && { id, title: deck.title, size: deck.pairs.length };
    classLinks().update((old) =>
      [link ?? [], old.filter((other) => other.id !== id)]
        .flat()
        .slice(0, MOST_LINKS),
    );
  }, [deck, isGone, token]);
  if (!deck) return html`<${NoDeck} id=${id} ...${found} />`;
  const { title, pairs, reported } = deck;
  const own = deck.version !== null;
  return html`
    <${Page} title=${title} back=${reported ? "#" : "#decks"}>
      <${Starter} deck=${deck} />
      ${own && html`<${Sharing} deck=${deck} token=${token} />`}
      <section class="card stack" aria-label=${t("Pairs")}>
        <h2>${tn("{count} pair", "{count} pairs", pairs.length)}</h2>
        ${own && html`<${Keeping} deck=${deck} token=${token} />`}
        <${PairList} pairs=${pairs} own=${own} />
        ${!own && !reported && html`<${Copying} deck=${deck} />`}
      </section>
    <//>`;
}

/** @param {{deck: FoundDeck, token: string}} props */
function Keeping({ deck: { id, title }, token }) {
  const drafts = draftsOf(token).value;
  const unsaved = Object.keys(drafts).find((at) => drafts[at].deck === id);
  const save = () => download(`${title}.zip`, "decks/{id}/file", { id, token });
  async function remove() {
    const here = fromHere();
    // The server cannot tell which deck an unsaved photo was sent for.
    const photos = Object.values(drafts)
      .flatMap(({ deck, rows }) => (deck === id ? [] : rows))
      .flatMap(({ sides }) => sides.filter(isPicture).map((s) => s.picture));
    const keep = [...new Set(photos)].slice(0, MOST_SPARED).join(",");
    await post("decks/{id}/delete", { id, token, keep }).catch(
      nullIf(NOT_FOUND),
    );
    if (unsaved) draftAt(token, unsaved).change(() => null);
    here.replace("#decks");
  }
  const question = {
    title: t("Delete this deck?"),
    text: t(
      "Its photos, its link and the class’s results go with it, for good. " +
        "Its games will show letters.",
    ),
    yes: t("Delete it"),
    no: t("Keep it"),
    onYes: remove,
  };
  return html`
    <div class="buttons">
      <a class="button" href="#decks/${unsaved ?? `${id}/edit`}">
        ${t("Change")}
      </a>
      <${Action} onRun=${save}>${t("Export")}<//>
      <button class="danger" onClick=${() => ask(question)}>
        ${t("Delete")}
      </button>
    </div>
    <p class="note" hidden=${!unsaved}>
      ${t("You have changes that are not saved yet.")}
    </p>
    <p class="note">
      ${t(
        "The deck is kept with your player. To change it on another device, " +
          "tap your name on the home page.",
      )}
    </p>`;
}

/** @param {{deck: FoundDeck}} props */
function Copying({ deck }) {
  /** @param {import("../../../ui/address.js").Here} here */
  async function copy(here) {
    const address = newAddress();
    await asPlayer(null, async ({ token }) =>
      draftAt(token, address).change(() => ({}), draftOf(deck)),
    );
    here.go(`#decks/${address}`);
  }
  return html`<${Action} onRun=${copy}>${t("Copy it, to change or share")}<//>`;
}
