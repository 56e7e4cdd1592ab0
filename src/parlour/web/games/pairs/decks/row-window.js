// The few rows of a draft that are drawn: one page, of all or of those found.
import { html, useMemo, useState } from "../../../ui/html.js";
import { IconButton } from "../../../ui/icons.js";
import { typed } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { isPicture } from "./draft.js";
import { PAGE_ROWS } from "./lookup.js";

const ACCENTS = /\p{M}/gu;

/** @import {Row} from "./draft.js" */
/**
 * `only` has the ids of the rows that were found, or is null for all rows. It
 * is fixed at the search, so that no row vanishes while it is being typed in.
 * @typedef {{query: string, only: Set<string> | null, page: number}} View
 */

/** Each row's words as a search compares them. @type {WeakMap<Row, string>} */
const searched = new WeakMap();

/** @param {string} text */
const folded = (text) =>
  text.normalize("NFD").replace(ACCENTS, "").toLowerCase();

/** @param {Row} row */
function wordsOf(row) {
  if (!searched.has(row)) {
    const texts = row.sides.map((s) => (isPicture(s) ? s.description : s));
    searched.set(row, folded(texts.join("\n")));
  }
  return searched.get(row) ?? "";
}

/** @param {Row[]} rows */
const idsOf = (rows) => new Set(rows.map(({ id }) => id));

/** Return the rows to draw, and the ways to move. @param {Row[]} rows */
export function useRowWindow(rows) {
  const [view, setView] = useState(
    /** @type {View} */ ({ query: "", only: null, page: 0 }),
  );
  const { query, only } = view;
  const found = only ? rows.filter(({ id }) => only.has(id)) : rows;
  const pages = Math.ceil(found.length / PAGE_ROWS);
  const page = Math.max(0, Math.min(view.page, pages - 1));
  /** @param {string} query A part of a card's text, or a pair's number. */
  function find(query) {
    const wanted = folded(query.trim());
    /** @param {Row} row @param {number} n */
    const fits = (row, n) =>
      n + 1 === Number(wanted) || wordsOf(row).includes(wanted);
    setView({ query, only: wanted ? idsOf(rows.filter(fits)) : null, page: 0 });
  }
  return {
    query,
    page,
    count: found.length,
    /** The ids of the rows to complete, while just those are shown. */
    toComplete: query ? null : only,
    isNarrowed: only !== null,
    drawn: found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS),
    find,
    /** @param {number} page */
    turnTo: (page) => setView({ ...view, page }),
    /** @param {Row[]} some */
    showLacking: (some) => setView({ query: "", only: idsOf(some), page: 0 }),
    /** Show all rows, from the page with this one. @param {number} index */
    showAll: (index) =>
      setView({ query: "", only: null, page: Math.floor(index / PAGE_ROWS) }),
  };
}

/** @typedef {ReturnType<typeof useRowWindow>} RowWindow */

/** @param {{count: number, page: number, turnTo(page: number): void}} props */
export function Pager({ count, page, turnTo }) {
  const pages = Math.ceil(count / PAGE_ROWS);
  const options = useMemo(
    () =>
      Array.from({ length: pages }, (_, n) => {
        const first = n * PAGE_ROWS + 1;
        const last = Math.min(count, (n + 1) * PAGE_ROWS);
        const label = t("{first} to {last}", { first, last });
        return html`<option value=${n}>${label}</option>`;
      }),
    [count],
  );
  if (pages < 2) return null;
  return html`
    <div class="row pager">
      <${IconButton} name="back" label=${t("Earlier pairs")} disabled=${!page}
        onClick=${() => turnTo(page - 1)} />
      <select class="grow" aria-label=${t("Pairs shown")} value=${page}
        onChange=${typed((to) => turnTo(Number(to)))}>
        ${options}
      </select>
      <${IconButton} name="next" label=${t("Later pairs")}
        disabled=${page === pages - 1} onClick=${() => turnTo(page + 1)} />
    </div>`;
}
