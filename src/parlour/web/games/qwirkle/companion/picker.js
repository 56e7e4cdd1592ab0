// Saying which tile lies on a cell, or which tiles are in a hand.
import { html, useLayoutEffect, useRef, useState } from "../../../ui/html.js";
import { IconButton } from "../../../ui/icons.js";
import { Dialog } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { spelt, TILES, Tile, tileName } from "../tile.js";

// More than this are easier to find with a row for each colour.
const MOST_IN_A_LIST = 12;

/** A sentence of the rules, with its tiles named. @param {string} text */
export const inWords = (text) =>
  spelt(text).replace(/^./, (initial) => initial.toLocaleUpperCase());

/** Show what is wrong, with its tiles named. @param {string} text */
export const problemLine = (text) =>
  html`<p class="problem" role="alert">${inWords(text)}</p>`;

/** A tile, or a code that was mistyped. @param {{tile: string}} props */
export const AnyTile = ({ tile }) =>
  TILES.includes(tile) ? html`<${Tile} tile=${tile} />` : tile;

/** @param {{tiles: string[], whole?: boolean, onPick(tile: string): void}} _ */
function Tiles({ tiles, whole = tiles.length > MOST_IN_A_LIST, onPick }) {
  const buttons = (whole ? TILES : tiles).map(
    (tile) => html`
      <button key=${tile} class="bare" data-tile=${tile}
        aria-label=${tileName(tile)} disabled=${!tiles.includes(tile)}
        onClick=${() => onPick(tile)}><${Tile} tile=${tile} /></button>`,
  );
  return html`<div class="pick ${whole ? "whole" : ""}">${buttons}</div>`;
}

/**
 * Offer the tiles that fit a cell, and the rest on request. Key it by the cell.
 * @param {{fitting: string[] | null, all: string[], waiting: string,
 *   onPick(tile: string): void, onRemove?(): void, onClose(): void}} props
 *   `fitting` is null until the server has said, and `waiting` says why.
 */
export function Picker({ fitting, all, waiting, onPick, onRemove, onClose }) {
  const [showsAll, showAll] = useState(false);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => box.current?.focus({ preventScroll: true }), []);
  let words = t("Which tile?");
  if (!fitting) words = waiting || words;
  else if (!fitting.length && !showsAll) {
    words = onRemove ? t("This tile:") : t("No tile fits there.");
  }
  const hasMore = fitting && !showsAll && all.length > fitting.length;
  const more = html`
    <button class="quiet" onClick=${() => showAll(true)}>
      ${onRemove ? t("Change") : t("All tiles")}
    </button>`;
  const remove = html`
    <button class="quiet" onClick=${onRemove}>${t("Remove")}</button>`;
  return html`
    <section class="picker" aria-label=${t("Which tile?")} tabindex="-1"
      ref=${box} onKeyDown=${(/** @type {KeyboardEvent} */ { key }) =>
        key === "Escape" && onClose()}>
      <div class="row">
        <p class="grow" role="status">${words}</p>
        ${onRemove && remove}${hasMore && more}
        <${IconButton} name="close" label=${t("Close")} onClick=${onClose} />
      </div>
      <${Tiles} tiles=${showsAll ? all : (fitting ?? [])} onPick=${onPick} />
    </section>`;
}

/**
 * @param {{title: string, hand: string[], size: number, fewest: number,
 *   copies(tile: string): number, done: string, children?: unknown,
 *   onChange(hand: string[]): void, onDone(): void, onClose(): void}} props
 */
export function HandDialog(props) {
  const { hand, size, copies, onChange } = props;
  const held = (/** @type {string} */ tile) => hand.filter((h) => h === tile);
  const free = TILES.filter((tile) => held(tile).length < copies(tile));
  const lacking = props.fewest - hand.length;
  const more = tn("Pick {count} more tile", "Pick {count} more tiles", lacking);
  const slots = Array.from({ length: Math.max(size, hand.length) }, (_, n) => {
    const name = TILES.includes(hand[n]) ? tileName(hand[n]) : hand[n];
    return html`
      <button class="bare" disabled=${!hand[n]} data-held=${hand[n]}
        aria-label=${hand[n] ? t("Take out {name}", { name }) : t("Empty")}
        onClick=${() => onChange(hand.filter((_, other) => other !== n))}>
        ${hand[n] && html`<${AnyTile} tile=${hand[n]} />`}
      </button>`;
  });
  return html`
    <${Dialog} title=${props.title} onClose=${props.onClose}>
      <div class="hand-entry">
        <div class="pick held" role="group" aria-label=${t("The hand")}>
          ${slots}
        </div>
        <${Tiles} tiles=${hand.length < size ? free : []} whole
          onPick=${(/** @type {string} */ tile) => onChange([...hand, tile])} />
        <button class="primary" disabled=${lacking > 0}
          onClick=${props.onDone}>
          ${lacking > 0 ? more : props.done}
        </button>
        ${props.children}
      </div>
    <//>`;
}
