// A printed page of cards' fronts, and the page of backs that goes behind it.
import { html } from "../../../ui/html.js";
import { PAGE_MM, PX_PER_MM } from "../../../ui/print.js";
import { t } from "../../../ui/words.js";
import { Look } from "../faces.js";

/** @typedef {{columns: number, rows: number}} Layout */
export const LAYOUTS = {
  large: { columns: 3, rows: 4 },
  small: { columns: 4, rows: 5 },
};
// The backs reach this far past the cards, since no printer is exact.
const BLEED_MM = 2;
// Between a cut line and what is on the card.
const MARGIN_MM = 3.5;
// Paper has no larger view of a card, so a text shrinks until it is all there.
const SMALLEST_PX = 3;
// The weave repeats a whole number of times on a card of either size.
const WEAVE_MM = 3;
const EMBLEM_MM = 9;

/** The size of one card, in millimetres. @param {Layout} layout */
const cardOf = ({ columns, rows }) => ({
  width: (PAGE_MM.width - 2 * BLEED_MM) / columns,
  height: (PAGE_MM.height - 2 * BLEED_MM) / rows,
});

/** @param {{faces: Face[], photos: Photos, layout: Layout}} props */
export function Fronts({ faces, photos, layout }) {
  const { width, height } = cardOf(layout);
  const look = {
    photos,
    width: (width - 2 * MARGIN_MM) * PX_PER_MM,
    height: (height - 2 * MARGIN_MM) * PX_PER_MM,
    smallest: SMALLEST_PX,
  };
  const style = {
    "--margin": `${MARGIN_MM}mm`,
    padding: `${BLEED_MM}mm`,
    gridAutoRows: `${height}mm`,
    gridTemplateColumns: `repeat(${layout.columns}, ${width}mm)`,
  };
  const cards = faces.map(
    (face) => html`
      <li aria-label=${face.name}>
        <span class="look"><${Look} face=${face} ...${look} /></span>
      </li>`,
  );
  return html`<ul class="paper-fronts" style=${style}>${cards}</ul>`;
}

/** Return a path of lines that slant both ways, and reach over a page. */
function weave() {
  const reach = Math.ceil(PAGE_MM.height / WEAVE_MM + 1) * WEAVE_MM;
  const lines = [];
  for (let x = -reach; x < PAGE_MM.width + reach; x += WEAVE_MM) {
    const top = `M${x} ${-WEAVE_MM}`;
    lines.push(`${top}l${reach} ${reach}${top}l${-reach} ${reach}`);
  }
  return lines.join("");
}

/** Return a path of one diamond on each card. @param {Layout} layout */
function emblems(layout) {
  const { columns, rows } = layout;
  const { width, height } = cardOf(layout);
  const r = EMBLEM_MM;
  const diamonds = Array.from({ length: columns * rows }, (_, card) => {
    const x = width * ((card % columns) + 0.5);
    const y = height * (Math.floor(card / columns) + 0.5);
    return `M${x} ${y - r}l${r} ${r} ${-r} ${r} ${-r} ${-r}z`;
  });
  return diamonds.join("");
}

/**
 * Every back is alike and the page is full of them, so it fits behind any page
 * of fronts, whichever way it is turned. The weave masks what shows through
 * the paper, and has no border that a crooked cut would make a mark of.
 * @param {{layout: Layout}} props
 */
export const Backs = ({ layout }) => html`
  <svg class="paper-backs" role="img" aria-label=${t("Backs")}
    viewBox="${-BLEED_MM} ${-BLEED_MM} ${PAGE_MM.width} ${PAGE_MM.height}">
    <path d=${weave()} />
    <path class="emblems" d=${emblems(layout)} />
  </svg>`;
