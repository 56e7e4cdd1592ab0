// Showing a deck's pairs in a list, outside any game.
import { activePlayer } from "../../../app/players.js";
import { get } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html, useRef, useState } from "../../../ui/html.js";
import { Problem } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { Drawing, faceOfSide } from "../faces.js";
import { PAGE_ROWS } from "./lookup.js";
import { Pager } from "./row-window.js";

const FIRST_SHOWN = 8;

/** One of the player's own pictures. @param {{side: DeckSide}} props */
export function Thumbnail({ side }) {
  const { name, photo: id = "", shapes } = faceOfSide(side);
  const token = activePlayer()?.token;
  const load = () => get("pictures/{id}", { id, token });
  const url = useRead(id ? load : null, [id]).data?.pictures[id];
  return html`
    <span class="thumbnail" role="img" aria-label=${name || t("A photo")}>
      ${shapes && html`<${Drawing} shapes=${shapes} />`}
      ${url && html`<img src=${url} alt="" />`}
    </span>`;
}

/**
 * The first few pairs, and then a page of them at a time. If `pairs` is only
 * the first page of `size` pairs, `load` fetches the page that begins at a row.
 * @param {{pairs: DeckSide[][], own?: boolean, size?: number,
 *   isNumbered?: boolean,
 *   load?(start: number): Promise<{pairs: DeckSide[][]}>}} props
 */
export function PairList({ pairs, own, size = pairs.length, ...more }) {
  const { isNumbered, load } = more;
  const [isOpen, setOpen] = useState(false);
  const [wanted, setPage] = useState(0);
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  const page = wanted * PAGE_ROWS < size ? wanted : 0;
  const start = page * PAGE_ROWS;
  const isHere = start < pairs.length;
  const read = !isHere && load && (() => load(start));
  const { data, latest, problem } = useRead(read, [start]);
  // The last page stays until the next one comes, so that nothing jumps.
  const shown = isHere
    ? pairs.slice(start, start + (isOpen ? PAGE_ROWS : FIRST_SHOWN))
    : (latest?.pairs ?? pairs);
  /** @param {number} to */
  function turnTo(to) {
    setPage(to);
    const isAbove = (top.current?.getBoundingClientRect().top ?? 0) < 0;
    if (isAbove) top.current?.scrollIntoView();
  }
  /** @param {DeckSide} side */
  function cell(side) {
    const { name, photo, isText } = faceOfSide(side);
    const text = photo ? t("Photo: {name}", { name }) : name;
    if (isText || (photo && !own)) return html`<span dir="auto">${text}</span>`;
    return html`<span><${Thumbnail} side=${side} /></span>`;
  }
  /** @param {DeckSide[]} pair @param {number} n */
  const row = (pair, n) => html`
    <li>
      ${isNumbered && html`<small>${start + n + 1}</small>`}${pair.map(cell)}
    </li>`;
  const pager = html`<${Pager} count=${size} page=${page} turnTo=${turnTo} />`;
  return html`
    <div class="paged" ref=${top}>
      ${isOpen && pager}
      <${Problem} message=${problem} unasked />
      <ul class="pair-list" aria-busy=${!isHere && !data}>
        ${shown.map(row)}
      </ul>
    </div>
    <button type="button" class="quiet" hidden=${isOpen || size <= FIRST_SHOWN}
      onClick=${() => setOpen(true)}>
      ${t("Show all {number}", { number: size })}
    </button>`;
}
