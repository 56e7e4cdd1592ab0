// Printing a deck as cards to cut out: which rows, how large, and with backs.
import { activePlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { get, NOT_FOUND, nullIf } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html, useMemo, useState } from "../../../ui/html.js";
import { inPages, Printout } from "../../../ui/print.js";
import { Choice, Switch, typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { NoDeck, useDeck } from "../decks/lookup.js";
import { faceOfSide } from "../faces.js";
import { Backs, Fronts, LAYOUTS } from "./pages.js";

// A phone lays out this many pairs at once. They fill whole pages of each size.
const MOST_PAIRS = 120;
const PHOTOS_AT_ONCE = 6;
const SIZES = [
  { value: "large", label: t("Large"), about: t("6 cm, 12 to a page.") },
  { value: "small", label: t("Small"), about: t("4.5 cm, 20 to a page.") },
];
const TWO_SIDED = t(
  "Print on both sides of the paper. Every second page is a page of backs.",
);

/** @param {{id: string}} props */
export function PrintPage({ id }) {
  const found = useDeck(id);
  if (!found.data) return html`<${NoDeck} id=${id} ...${found} />`;
  return html`
    <${Page} title=${t("Print the cards")} back="#decks/${id}">
      <${DeckPrintout} deck=${found.data} />
    <//>`;
}

/**
 * Return the owner's photos once all can be drawn, and null until then. A
 * photo that has been deleted is left out.
 * @param {string[]} ids
 */
function useOwnPhotos(ids) {
  const token = activePlayer()?.token;
  const fetched = useMemo(() => /** @type {Photos} */ ({}), []);
  /** @param {string} id */
  async function fetchPhoto(id) {
    const call = get("pictures/{id}", { id, token });
    const src = (await call.catch(nullIf(NOT_FOUND)))?.pictures[id];
    if (!src) return;
    await Object.assign(new Image(), { src }).decode();
    fetched[id] = src;
  }
  async function load() {
    const missing = ids.filter((id) => !fetched[id]);
    for (const some of inPages(missing, PHOTOS_AT_ONCE)) {
      await Promise.all(some.map(fetchPhoto));
    }
    return { ...fetched };
  }
  const { data, problem } = useRead(ids.length > 0 && load, ids);
  return { photos: ids.length ? data : fetched, problem };
}

/** Say why these rows cannot be printed, if they cannot. */
function faultOfRows(
  /** @type {number} */ first,
  /** @type {number} */ last,
  /** @type {number} */ count,
) {
  const isRow = (/** @type {number} */ row) =>
    Number.isInteger(row) && row >= 1 && row <= count;
  if (!isRow(first) || !isRow(last)) {
    return t("Choose rows from 1 to {count}.", { count });
  }
  if (last < first) return t("The last row comes before the first.");
  if (last - first < MOST_PAIRS) return "";
  return tn(
    "Print at most {count} row at a time.",
    "Print at most {count} rows at a time.",
    MOST_PAIRS,
  );
}

/** @param {{deck: FoundDeck}} props */
function DeckPrintout({ deck }) {
  const count = deck.pairs.length;
  const [from, setFrom] = useState("1");
  const [to, setTo] = useState(`${Math.min(count, MOST_PAIRS)}`);
  const [size, setSize] = useState(
    /** @type {keyof typeof LAYOUTS} */ ("large"),
  );
  const [hasBacks, setBacks] = useState(true);
  const [first, last] = [Number(from), Number(to)];
  const fault = faultOfRows(first, last, count);
  const faces = (fault ? [] : deck.pairs.slice(first - 1, last)).flatMap(
    (pair) => pair.map((side, n) => faceOfSide(side, deck.languages[n])),
  );
  const ids = [...new Set(faces.flatMap(({ photo }) => photo ?? []))];
  const isOwn = deck.version !== null;
  const { photos, problem } = useOwnPhotos(isOwn ? ids : []);

  const layout = LAYOUTS[size];
  const pages = inPages(photos ? faces : [], layout.columns * layout.rows)
    .map((some) => html`<${Fronts} ...${{ faces: some, photos, layout }} />`)
    .flatMap((fronts) =>
      hasBacks ? [fronts, html`<${Backs} layout=${layout} />`] : [fronts],
    );

  function nextRows() {
    setFrom(`${last + 1}`);
    setTo(`${Math.min(count, 2 * last - first + 1)}`);
  }
  /** @param {string} label @param {string} value @param {typeof setTo} set */
  const rowField = (label, value, set) => html`
    <label class="field">
      ${label}
      <input type="number" min="1" max=${count} value=${value}
        onInput=${typed(set)} />
    </label>`;
  const next = html`
    <button disabled=${Boolean(fault) || last === count} onClick=${nextRows}>
      ${t("Next rows")}
    </button>`;
  const lacking = isOwn
    ? t("A photo that has been deleted prints as its description.")
    : t("Only the deck’s owner can print its photos. You get descriptions.");
  const isLacking = photos && ids.some((id) => !photos[id]);
  const waiting = photos ? "" : problem || t("Fetching the photos…");
  return html`
    <${Printout} pages=${pages} waiting=${fault || waiting}>
      <div>
        <h2 dir="auto">${deck.title}</h2>
        <small>${tn("{count} pair", "{count} pairs", count)}</small>
      </div>
      <div class="inline">
        ${rowField(t("From row"), from, setFrom)}
        ${rowField(t("To row"), to, setTo)}
        ${count > MOST_PAIRS && next}
      </div>
      <${Choice} legend=${t("Cards")} options=${SIZES} value=${size}
        onChange=${setSize} />
      <div>
        <${Switch} label=${t("With backs")} on=${hasBacks}
          onChange=${setBacks} />
        ${hasBacks && html`<p class="note">${TWO_SIDED}</p>`}
      </div>
      ${isLacking && html`<p class="problem">${lacking}</p>`}
    <//>`;
}
