// One deck: playing it, and for its owner all the rest.

import {
  activePlayer,
  asPlayer,
  mayMake,
  usualName,
} from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { PrivateNotice } from "../../../app/screens/private.js";
import { get, NOT_FOUND, nullIf, post, statusOf } from "../../../net/client.js";
import { HAS_SERVER } from "../../../net/host.js";
import { fromHere } from "../../../ui/address.js";
import { html, useLayoutEffect } from "../../../ui/html.js";
import { ask } from "../../../ui/question.js";
import { t, tn } from "../../../ui/words.js";
import { Action } from "../../../ui/write.js";
import { Sharing } from "./class.js";
import { Copies } from "./copies.js";
import { draftAt, draftOf, draftsOf, newAddress, photosOf } from "./draft.js";
import { classLinks, NoDeck, useDeckPart } from "./lookup.js";
import { PairList } from "./sides.js";
import { Starter } from "./starter.js";

// As many as a deck can hold. Many more would not fit in a request's head.
const MOST_SPARED = 200;
const MOST_LINKS = 20;
const WHERE_KEPT = t(
  "The deck is kept with your player. To change it on another device, " +
    "tap your name on the home page.",
);
const NAME_NEEDED = t(
  "You need a name to find your decks after pupils have used this device, or " +
    "to reach them from another.",
);
const DELETION = HAS_SERVER
  ? t(
      "Its photos, its links and every class’s results with it are deleted " +
        "for good. Its games will show letters.",
    )
  : t("Its photos are deleted for good. Its games will show letters.");

/** @param {{id: string}} props */
export function DeckPage({ id }) {
  const token = activePlayer()?.token;
  // A draft that goes may have been saved, after its screen was left.
  const drafts = Object.keys(draftsOf(token).value).length;
  const found = useDeckPart(id, drafts);
  const { data, latest, error, load } = found;
  // A deck that anyone may see stays on show while the player changes.
  const deck = data ?? (latest?.version || error ? null : latest);
  const isGone = statusOf(error) === NOT_FOUND;
  useLayoutEffect(() => {
    if (!deck?.reported && !isGone) return;
    const link = deck && { id, title: deck.title, size: deck.size };
    classLinks().update((old) =>
      [link ?? [], old.filter((other) => other.id !== id)]
        .flat()
        .slice(0, MOST_LINKS),
    );
  }, [deck, isGone, token]);
  if (!deck) return html`<${NoDeck} id=${id} ...${found} />`;
  const { title, pairs, size, reported } = deck;
  const own = deck.version !== null;
  return html`
    <${Page} title=${title} back=${reported ? "#" : "#decks"}>
      ${own && html`<${Unsaved} id=${id} token=${token} />`}
      <${mayMake() ? Starter : PrivateNotice} deck=${deck} />
      ${!reported && html`<${Classroom} id=${id} />`}
      ${HAS_SERVER && own && html`<${Sharing} deck=${deck} token=${token} />`}
      <section class="card stack" aria-label=${t("Pairs")}>
        <h2>${tn("{count} pair", "{count} pairs", size)}</h2>
        ${own && html`<${Keeping} deck=${deck} token=${token} />`}
        <${PairList} pairs=${pairs} own=${own} size=${size} load=${load} />
        ${!own && !reported && mayMake() && html`<${Copying} id=${id} />`}
      </section>
      ${own && html`<${Copies} deck=${deck} token=${token} />`}
    <//>`;
}

/** @param {{id: string}} props */
const Classroom = ({ id }) => html`
  <div class="buttons">
    <a class="button" href="#decks/${id}/teams">${t("Teams on a projector")}</a>
    <a class="button" href="#decks/${id}/print">${t("Print the cards")}</a>
  </div>`;

/** The address of a deck's draft. @param {string} id @param {string} token */
function unsavedAt(id, token) {
  const drafts = draftsOf(token).value;
  return Object.keys(drafts).find((at) => drafts[at].deck === id);
}

/** @param {{id: string, token: string}} props */
function Unsaved({ id, token }) {
  const address = unsavedAt(id, token);
  if (!address) return null;
  return html`
    <div class="card stack">
      <p>${t("You have changes that are not saved yet.")}</p>
      <a class="button" href="#decks/${address}">${t("Go on with them")}</a>
    </div>`;
}

/** @param {{deck: FoundDeck, token: string}} props */
function Keeping({ deck: { id }, token }) {
  const unsaved = unsavedAt(id, token);
  async function remove() {
    const here = fromHere();
    // The server cannot tell which deck an unsaved photo was sent for.
    const photos = Object.values(draftsOf(token).value)
      .filter(({ deck }) => deck !== id)
      .flatMap(photosOf);
    const keep = [...new Set(photos)].slice(0, MOST_SPARED).join(",");
    await post("decks/{id}/delete", { id, token, keep }).catch(
      nullIf(NOT_FOUND),
    );
    if (unsaved) draftAt(token, unsaved).change(() => null);
    here.replace("#decks");
  }
  const question = {
    title: t("Delete this deck?"),
    text: DELETION,
    yes: t("Delete it"),
    no: t("Keep it"),
    onYes: remove,
  };
  const reaching = html`
    <p class="note">${usualName() ? WHERE_KEPT : NAME_NEEDED}</p>
    <a class="button quiet" href="#players" hidden=${Boolean(usualName())}>
      ${t("Give your name")}
    </a>`;
  return html`
    <div class="buttons">
      <a class="button" href="#decks/${unsaved ?? `${id}/edit`}">
        ${t("Change")}
      </a>
      <button class="danger" onClick=${() => ask(question)}>
        ${t("Delete")}
      </button>
    </div>
    ${HAS_SERVER && reaching}`;
}

/** Makes a draft of a shipped deck. @param {{id: string}} props */
function Copying({ id }) {
  /** @param {import("../../../ui/address.js").Here} here */
  async function copy(here) {
    const deck = await get("decks/{id}", { id });
    const address = newAddress();
    await asPlayer(null, async ({ token }) =>
      draftAt(token, address).change(() => ({}), draftOf(deck)),
    );
    here.go(`#decks/${address}`);
  }
  const label = HAS_SERVER
    ? t("Copy it, to change or share")
    : t("Copy it, to change");
  return html`<${Action} onRun=${copy}>${label}<//>`;
}
