// Showing a deck's pairs in a list, outside any game.
import { activePlayer } from "../../../app/players.js";
import { get } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html, useState } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";
import { Drawing, faceOfSide } from "../faces.js";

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

/** @param {{pairs: DeckSide[][], own: boolean}} props */
export function PairList({ pairs, own }) {
  const [isWhole, setWhole] = useState(false);
  /** @param {DeckSide} side */
  function cell(side) {
    const { name, photo, isText } = faceOfSide(side);
    const text = photo ? t("Photo: {name}", { name }) : name;
    if (isText || (photo && !own)) return html`<span dir="auto">${text}</span>`;
    return html`<${Thumbnail} side=${side} />`;
  }
  const shown = isWhole ? pairs : pairs.slice(0, FIRST_SHOWN);
  return html`
    <ul class="pair-list">
      ${shown.map((pair) => html`<li>${pair.map(cell)}</li>`)}
    </ul>
    <button type="button" class="quiet" hidden=${shown.length === pairs.length}
      onClick=${() => setWhole(true)}>
      ${t("Show all {number}", { number: pairs.length })}
    </button>`;
}
