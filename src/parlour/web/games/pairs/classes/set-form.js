// Setting a deck for a class: which deck, which of its rows, and what size.
import { activePlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { get, postAgain } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html, useState } from "../../../ui/html.js";
import { Problem, Switch, typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { Form } from "../../../ui/write.js";
import { useDeckPart } from "../decks/lookup.js";
import { PairList } from "../decks/sides.js";
import { SIZES } from "../options.js";
import { NoClass, useClass, useClasses } from "./lookup.js";

const FEWEST_CARDS = 4;
// Every even size, up to the largest that the page offers anywhere.
const SET_SIZES = [...Array(Math.max(...SIZES) + 1).keys()].filter(
  (cards) => cards >= FEWEST_CARDS && cards % 2 === 0,
);

/** @param {{id: string, rest?: string}} props `rest` is a deck to offer. */
export function SetPage({ id, rest = "" }) {
  const read = useClass(id);
  if (!read.data) return html`<${NoClass} id=${id} ...${read} />`;
  const title = t("Set a deck for {title}", { title: read.data.title });
  return html`
    <${Page} title=${title} back="#classes/${id}">
      <${SetForm} found=${read.data} offered=${rest} />
    <//>`;
}

/** @param {{found: Schemas["FoundClass"], offered: string}} props */
function SetForm({ found: { id, assignments }, offered }) {
  const [setBefore] = useState(assignments.map((work) => work.id));
  const token = activePlayer()?.token;
  const [deck, setDeck] = useState(offered);
  const [rows, setRows] = useState("");
  const [cards, setCards] = useState(SIZES[0]);
  const [alsoFor, setAlsoFor] = useState(/** @type {string[]} */ ([]));
  const others = useClasses().classes?.filter((each) => each.id !== id);

  /** @param {import("../../../ui/address.js").Here} here */
  async function set(here) {
    const body = { deck, rows: rows.trim() || null, cards };
    // Setting the same thing again sets nothing new.
    const made = await Promise.all(
      [id, ...alsoFor].map((each) =>
        postAgain("classes/{id}/assignments", { id: each, token, body }),
      ),
    );
    if (made.every((work) => setBefore.includes(work.id))) {
      throw new Error(
        t("This is set already. To set it afresh, close the old one first."),
      );
    }
    here.replace(`#classes/${id}`);
  }
  const switches = others?.map(({ id: other, title }) => {
    const rest = alsoFor.filter((each) => each !== other);
    /** @param {boolean} on */
    const change = (on) => setAlsoFor(on ? [...rest, other] : rest);
    return html`
      <${Switch} key=${other} label=${t("Set it for {title} too", { title })}
        on=${alsoFor.includes(other)} onChange=${change} />`;
  });
  return html`
    <${Form} class="card stack" onRun=${set} action=${t("Set it")}>
      <${DeckField} value=${deck} onChange=${setDeck} />
      <label class="field">
        ${t("Rows")}
        <input value=${rows} onInput=${typed(setRows)} maxlength="200"
          placeholder=${t("All, or such as 1-20, 25")} autocomplete="off" />
      </label>
      <label class="field">
        ${t("Cards in a game")}
        <select value=${cards} onChange=${typed((to) => setCards(Number(to)))}>
          ${SET_SIZES.map((size) => html`<option>${size}</option>`)}
        </select>
      </label>
      <p class="note">
        ${t(
          "Each game draws from those rows, and brings back the pairs that " +
            "the pupil missed. With few rows, a game has fewer cards.",
        )}
      </p>
      ${switches}
    <//>
    ${deck && html`<${Rows} key=${deck} id=${deck} />`}`;
}

/** @param {{value: string, onChange(deck: string): void}} props */
function DeckField({ value, onChange }) {
  const token = activePlayer()?.token;
  const { data, problem } = useRead(() => get("decks", { token }), [token]);
  /** @param {string} label @param {ListedDeck[]} decks */
  const group = (label, decks = []) =>
    decks.length > 0 &&
    html`
      <optgroup label=${label}>
        ${decks.map(
          ({ id, title }) => html`<option value=${id}>${title}</option>`,
        )}
      </optgroup>`;
  return html`
    <div class="inline">
      <label class="field">
        ${t("Deck")}
        <select value=${value} onChange=${typed(onChange)} required>
          <option value="">${t("Choose one")}</option>
          ${group(t("Yours"), data?.own)}
          ${group(t("For children"), data?.shipped)}
        </select>
      </label>
      <a class="button" href="#decks/new">${t("Make one")}</a>
      <${Problem} message=${problem} unasked />
    </div>`;
}

/** A deck's pairs, with the numbers that rows are chosen by. */
function Rows(/** @type {{id: string}} */ { id }) {
  const { data, load } = useDeckPart(id);
  if (!data) return null;
  return html`
    <section class="card stack" aria-label=${t("Pairs")}>
      <h2>${tn("{count} row", "{count} rows", data.size)}</h2>
      <${PairList} pairs=${data.pairs} own=${data.version !== null}
        size=${data.size} load=${load} isNumbered />
    </section>`;
}
