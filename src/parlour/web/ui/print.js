// Pages to print: the choice of paper, the Print button and a preview. A route
// that shows them lists "ui/print.css" among its styles.
import { stored } from "../store/stored.js";
import { html } from "./html.js";
import { useSize } from "./size.js";
import { Choice } from "./widgets.js";
import { t, tn } from "./words.js";

/**
 * The room on a page. It fits on either paper inside a browser's usual
 * margins, so a printer that holds the other paper adds no page.
 */
export const PAGE_MM = { width: 184, height: 244 };
export const PX_PER_MM = 96 / 25.4;
const PAPERS = [
  { value: "a4", label: t("A4") },
  { value: "letter", label: t("Letter") },
];
// The regions whose paper is US Letter, by Unicode's CLDR.
const LETTER_REGIONS = /-(BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE)\b/i;
const paper = stored(
  "paper",
  LETTER_REGIONS.test(navigator.language) ? "letter" : "a4",
);

/**
 * Split items into the groups that each fill a page.
 * @template T @param {T[]} items @param {number} each
 */
export const inPages = (items, each) =>
  Array.from({ length: Math.ceil(items.length / each) }, (_, page) =>
    items.slice(page * each, (page + 1) * each),
  );

/**
 * Show pages, which are then all that the browser prints. Each is drawn in a
 * box of PAGE_MM. `children` are more choices, and `waiting` says why the
 * pages cannot be printed yet.
 * @param {{pages: unknown[], waiting?: string, children?: unknown}} props
 */
export function Printout({ pages, waiting = "", children }) {
  const { ref, width } = useSize();
  const style = {
    "--page-width": `${PAGE_MM.width}mm`,
    "--page-height": `${PAGE_MM.height}mm`,
    "--preview": Math.min(1, width / (PAGE_MM.width * PX_PER_MM)),
  };
  const boxes = pages.map(
    (page) => html`<div class="printed-page"><div>${page}</div></div>`,
  );
  return html`
    <section class="card stack" aria-label=${t("Printing")}>
      ${children}
      <${Choice} legend=${t("Paper")} options=${PAPERS} value=${paper.value}
        onChange=${paper.set} />
      <button class="primary" disabled=${Boolean(waiting) || !pages.length}
        onClick=${() => print()}>
        ${t("Print")}
      </button>
      <p class="note" role="status">
        ${waiting || tn("{count} page", "{count} pages", pages.length)}
      </p>
    </section>
    <section class="printout" data-paper=${paper.value} style=${style}
      ref=${ref} aria-label=${t("Pages to print")}>${boxes}</section>`;
}
