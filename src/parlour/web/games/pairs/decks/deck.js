// One deck: playing it, and for its owner all the rest.
import { activePlayer, asPlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { download } from "../../../net/api.js";
import { fromHere } from "../../../ui/address.js";
import { Confirm } from "../../../ui/confirm.js";
import { counted, html, useEffect, useState } from "../../../ui/html.js";
import { Problem } from "../../../ui/widgets.js";
import { useWrite } from "../../../ui/write.js";
import { post, useFetched } from "./calls.js";
import { Sharing } from "./class.js";
import {
  draftOf,
  NEW,
  photosInOtherDrafts,
  storeDraft,
  storedDraft,
  withPairs,
} from "./draft.js";
import { PairList } from "./sides.js";
import { Starter } from "./starter.js";
import { noteVisit } from "./visited.js";

// As many as a deck can hold. Many more would not fit in a request's head.
const MOST_SPARED = 200;

/** @param {{id: string}} props */
export function DeckPage({ id }) {
  const { found, problem } = useFetched(`decks/${encodeURIComponent(id)}`);
  /** @type {FoundDeck | null} */
  const deck = found;
  useEffect(() => {
    if (deck?.reported) noteVisit(deck);
  }, [deck]);
  if (!deck) {
    return html`
      <${Page} title="Deck" back="#decks">
        <p role="status">${problem || "Finding the deck…"}</p>
      <//>`;
  }
  const own = deck.version !== null;
  return html`
    <${Page} title=${deck.title} back=${deck.reported ? "#" : "#decks"}>
      <${Starter} deck=${deck} />
      ${own && html`<${Sharing} deck=${deck} />`}
      <section class="card stack" aria-label="Pairs">
        <h2>${counted(deck.pairs.length, "pair")}</h2>
        ${own && html`<${Keeping} deck=${deck} />`}
        <${PairList} pairs=${deck.pairs} own=${own} />
        ${!own && !deck.reported && html`<${Copying} deck=${deck} />`}
      </section>
    <//>`;
}

/** @param {{deck: FoundDeck}} props */
function Keeping({ deck: { id, title } }) {
  const [asking, setAsking] = useState(false);
  const { run, busy, problem } = useWrite();
  const save = () =>
    download(`decks/${id}/file`, activePlayer()?.token, `${title}.zip`);
  async function remove() {
    const here = fromHere();
    // The server cannot tell which deck an unsaved photo was sent for.
    const keep = photosInOtherDrafts(id).slice(0, MOST_SPARED).join(",");
    await post(`decks/${id}/delete?keep=${keep}`);
    storeDraft(id);
    here.replace("#decks");
  }
  return html`
    <div class="buttons">
      <a class="button" href="#decks/${id}/edit">Change</a>
      <button disabled=${busy} onClick=${() => run(save)}>Export</button>
      <button class="danger" onClick=${() => setAsking(true)}>Delete</button>
    </div>
    ${
      storedDraft(id) &&
      html`
      <p class="note">You have changes that are not saved yet.</p>`
    }
    <p class="note">
      ${"The deck is kept with your player. To change it on another device, "}
      tap your name on the home page.
    </p>
    <${Problem} message=${problem} />
    ${
      asking &&
      html`
      <${Confirm} title="Delete this deck?" yes="Delete it" no="Keep it"
        onYes=${remove} onClose=${() => setAsking(false)}>
        Its photos, its link and the class’s results go with it, for good. Its
        games will show letters.
      <//>`
    }`;
}

/** @param {{deck: FoundDeck}} props */
function Copying({ deck }) {
  const { run, busy, problem } = useWrite();
  async function copy() {
    const begun = storedDraft(NEW) ?? { ...draftOf(deck), pairs: [] };
    storeDraft(NEW, withPairs(begun, deck.pairs));
    return "#decks/new";
  }
  const copyAndGo = () => asPlayer(null, copy).then(fromHere().go);
  return html`
    <button disabled=${busy} onClick=${() => run(copyAndGo)}>
      Copy it, to change or share
    </button>
    <${Problem} message=${problem} />`;
}
