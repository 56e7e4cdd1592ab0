// The pairs of a deck that is being written, each of which can be changed.

import { FileButton } from "../../../ui/file-button.js";
import { html, useMemo } from "../../../ui/html.js";
import { Icon, IconButton } from "../../../ui/icons.js";
import { Problem, typed } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { isLacking, isPicture, LONGEST_TEXT, withSide } from "./draft.js";
import { Thumbnail } from "./sides.js";
import { holdUp, sending, sendPhotos } from "./uploads.js";

const NOT_ARRIVED = t(
  "It has not arrived. Choose it again, unless another tab is sending it.",
);

/** @import {Change, KeptDraft, Row, Upload} from "./draft.js" */
/**
 * @typedef {{row: Row, number: number, uploads: Upload[], kept: KeptDraft,
 *   change(how: Change): void, version: number | null, count: number}} Props
 *   `change` starts a draft from that `version` of the deck. A new `count`
 *   renews the button that removes, so a double tap removes one row.
 */

/** Only a row that has changed is drawn again, so that typing is quick. */
export const PairRow = (/** @type {Props} */ props) =>
  useMemo(() => drawRow(props), [JSON.stringify(props)]);

/** @param {Props} props */
function drawRow({ row, number, count, uploads, kept, change }) {
  const { id, sides } = row;
  const optional = isPicture(sides[0])
    ? t("Its word, or leave empty")
    : t("The same as the first");
  const partner = row.isHalf ? t("The second card") : optional;

  /** @param {DeckSide} side @param {number} index */
  function field(side, index) {
    const card = index
      ? t("Pair {number}, second card", { number })
      : t("Pair {number}, first card", { number });
    const set = (/** @type {DeckSide} */ to) =>
      change(({ rows }) => ({
        rows: rows.map((r) => (r.id === id ? withSide(r, index, to) : r)),
      }));
    if (isPicture(side)) {
      const photo = { row: id, index, picture: side.picture };
      const removePhoto = () => {
        set(side.description);
        change((old) => ({ removed: [...old.removed, photo] }));
      };
      return html`
        <div class="row side-field">
          <${Thumbnail} side=${side} />
          <input aria-label=${t("{card}: describe the photo", { card })}
            aria-invalid=${isLacking(row, index)} dir="auto"
            value=${side.description}
            placeholder=${t("Describe it")} maxlength=${LONGEST_TEXT}
            onInput=${typed((description) => set({ ...side, description }))} />
          <button type="button" class="quiet remove-photo"
            aria-label=${t("{card}: remove photo", { card })}
            onClick=${removePhoto}>${t("Remove photo")}</button>
        </div>`;
    }
    /** @param {File[]} files */
    function send(files) {
      // The photo needs a kept draft to arrive in.
      change(() => ({}));
      sendPhotos(kept, files, [{ row: id, index }]);
    }
    return html`
      <div class="row side-field">
        <input aria-label=${card} value=${side} onInput=${typed(set)}
          dir="auto" maxlength=${LONGEST_TEXT} autocapitalize="off"
          aria-invalid=${isLacking(row, index)}
          placeholder=${index ? partner : t("The first card")} />
        <${FileButton} name="photo-${number}-${index}" accept="image/*"
          class="round" aria-label=${t("{card}: use a photo", { card })}
          title=${t("Use a photo")} onFiles=${send}>
          <${Icon} name="camera" />
        <//>
      </div>`;
  }

  const remove = () => change((old) => ({ removed: [...old.removed, id] }));
  return html`
    <li class="row">
      <div class="pair-number">
        <small>${number}</small>
        <${IconButton} key=${count} name="close" onClick=${remove}
          label=${t("Remove pair {number}", { number })} />
      </div>
      <div class="grow stack sides">
        ${sides.map(field)}
        ${uploads.map((u) => html`<${Progress} ...${u} change=${change} />`)}
      </div>
    </li>`;
}

/** @param {Upload & Pick<Props, "change">} props */
function Progress({ id, name, problem, change }) {
  const drop = () =>
    change((old) => ({ uploads: old.uploads.filter((u) => u.id !== id) }));
  const isSending = sending.value.includes(id);
  const status = holdUp.value
    ? t("Waiting to send {name}…", { name })
    : t("Sending {name}…", { name });
  const fault = problem || (!isSending && NOT_ARRIVED);
  return html`
    <div class="row side-field">
      <div class="grow">
        <small role="status">${isSending && status}</small>
        <${Problem} message=${fault && t("{name}: {fault}", { name, fault })} />
      </div>
      <${IconButton} name="close" onClick=${drop}
        label=${t("Leave out {name}", { name })} />
    </div>`;
}
