// Showing a deck's pairs in a list, outside any game.
import { html, useState } from "../../../ui/html.js";
import { Drawing, faceOfSide } from "../faces.js";
import { useFetched } from "./calls.js";

const FIRST_SHOWN = 8;

/** One of the player's own pictures. @param {{side: DeckSide}} props */
export function Thumbnail({ side }) {
  const { name, photo, shapes } = faceOfSide(side);
  const { found } = useFetched(photo ? `pictures/${photo}` : null);
  const url = photo && found?.pictures[photo];
  return html`
    <span class="thumbnail" role="img" aria-label=${name || "A photo"}>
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
    if (isText || (photo && !own)) {
      return html`<span dir="auto">${photo && "Photo: "}${name}</span>`;
    }
    return html`<span><${Thumbnail} side=${side} /></span>`;
  }
  const shown = isWhole ? pairs : pairs.slice(0, FIRST_SHOWN);
  return html`
    <ul class="pair-list">
      ${shown.map((pair) => html`<li>${pair.map(cell)}</li>`)}
    </ul>
    ${
      shown.length < pairs.length &&
      html`
      <button type="button" class="quiet" onClick=${() => setWhole(true)}>
        Show all ${pairs.length}
      </button>`
    }`;
}
