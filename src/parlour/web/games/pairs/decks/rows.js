// The pairs of a deck that is being written, each of which can be changed.

import { html } from "../../../ui/html.js";
import { Icon, IconButton } from "../../../ui/icons.js";
import { Problem, typed } from "../../../ui/widgets.js";
import { useWrite } from "../../../ui/write.js";
import { isBlank } from "./draft.js";
import { Picker, sendPhoto } from "./pickers.js";
import { Thumbnail } from "./sides.js";

const LONGEST_TEXT = 80;

/**
 * @param {{pair: DeckSide[], number: number, count: number, onRemove(): void,
 *   onSide(index: number, side: DeckSide): void}} props
 *   A new `count` renews the button that removes, so a double tap removes one.
 */
export function Row({ pair, number, count, onSide, onRemove }) {
  const { run, busy, problem } = useWrite();
  const partner =
    typeof pair[0] === "string"
      ? "The same as the first"
      : "Its word, or leave empty";
  const needsFirst = !isBlank(pair[1]);

  /** @param {DeckSide} side @param {number} index */
  function field(side, index) {
    const label = `Pair ${number}, ${index ? "second" : "first"} card`;
    const set = (/** @type {DeckSide} */ to) => onSide(index, to);
    if (typeof side !== "string") {
      return html`
        <div class="side-field">
          <${Thumbnail} side=${side} />
          <input aria-label="${label}: describe the photo" required dir="auto"
            pattern=".*\\S.*" placeholder="Describe it"
            value=${side.description} maxlength=${LONGEST_TEXT}
            onInput=${typed((description) => set({ ...side, description }))} />
          <${IconButton} name="erase" label="${label}: use text instead"
            onClick=${() => set(side.description)} />
        </div>`;
    }
    /** @param {File[]} files */
    const usePhoto = ([file]) =>
      run(async () => {
        const photo = await sendPhoto(file);
        set({ ...photo, description: side.trim() || photo.description });
      });
    return html`
      <div class="side-field">
        <input aria-label=${label} value=${side} onInput=${typed(set)}
          dir="auto" maxlength=${LONGEST_TEXT} required=${!index && needsFirst}
          autocapitalize="off"
          placeholder=${index ? partner : "The first card"} />
        <${Picker} name="photo ${number} ${index}" accept="image/*"
          class="round" aria-label="${label}: use a photo"
          title="Use a photo" disabled=${busy} onFiles=${usePhoto}>
          <${Icon} name="camera" />
        <//>
      </div>`;
  }

  return html`
    <li>
      <div class="pair-number">
        <small>${number}</small>
        <${IconButton} key=${count} name="close" label="Remove pair ${number}"
          onClick=${onRemove} />
      </div>
      <div class="grow sides">
        ${pair.map(field)}
        ${busy && html`<small role="status">Sending the photo…</small>`}
        <${Problem} message=${problem} />
      </div>
    </li>`;
}
