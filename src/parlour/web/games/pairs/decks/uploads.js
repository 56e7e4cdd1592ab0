// Sending photos to their rows of a draft. It goes on behind any screen.
import {
  newId,
  post,
  retrying,
  statusOf,
  UNREACHABLE,
} from "../../../net/client.js";
import { reason } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";
import { signal } from "../../../vendor/signals.js";
import { isBlank, isSame, shownRows, withSide } from "./draft.js";

const MEGABYTE = 1e6;
const PHOTO_MEGABYTES = 15;
export const LONGEST_TEXT = 80;
// Cameras number their files, which describes nothing.
const NUMBERED = /\d{3}|^(image|photo|img)$/i;

/** @import {Draft, KeptDraft, Row, Upload} from "./draft.js" */

/** The ids of the uploads that this tab is sending. A reload ends them. */
export const sending = signal(/** @type {string[]} */ ([]));

/**
 * Return a file that may be sent. A browser that is cut off while sending does
 * not say why.
 * @param {File} file @param {number} megabytes
 */
export function within(file, megabytes) {
  if (file.size <= megabytes * MEGABYTE) return file;
  throw new Error(
    t("The file is over the limit of {megabytes} MB.", { megabytes }),
  );
}

/**
 * Send photos in turn, each for the same side of its own row.
 * @param {KeptDraft} kept @param {File[]} files @param {Row[]} rows
 */
export async function sendPhotos(kept, files, rows, index = 0) {
  const { token, read, change } = kept;
  const uploads = files.map(({ name }, n) => ({
    id: newId(),
    row: rows[n].id,
    index,
    name,
  }));
  sending.value = [...sending.value, ...uploads.map(({ id }) => id)];
  const stays = (/** @type {Upload} */ other) =>
    other.row !== rows[0].id || other.index !== index;
  change((old) => ({ uploads: [...old.uploads.filter(stays), ...uploads] }));
  for (const [n, upload] of uploads.entries()) {
    const isWanted = () => read()?.uploads.some(({ id }) => id === upload.id);
    /** @param {unknown} error */
    function fail(error) {
      const failed = { ...upload, problem: reason(error) };
      change((old) => ({
        uploads: old.uploads.map((u) => (u.id === upload.id ? failed : u)),
      }));
      return statusOf(error) === UNREACHABLE;
    }
    async function send() {
      if (!isWanted()) return;
      const body = within(files[n], PHOTO_MEGABYTES);
      const { picture } = await post("pictures", { token, body });
      if (isWanted()) change((old) => landed(old, upload, picture));
    }
    await retrying(send, fail).catch(fail);
    sending.value = sending.value.filter((id) => id !== upload.id);
  }
}

/** @param {Draft} draft @param {Upload} upload @param {string} picture */
function landed(draft, { id, row, index, name }, picture) {
  const words = name.replace(/\.\w+$/, "").replace(/[-_]/g, " ");
  const named = NUMBERED.test(words) ? "" : words.slice(0, LONGEST_TEXT);
  const rows = draft.rows.flatMap((old) => {
    if (old.id !== row) return old;
    const side = old.sides[index];
    const text = typeof side === "string" ? side.trim() : side.description;
    const now = withSide(old, index, { picture, description: text || named });
    const isTwin = shownRows(draft).some((r) => isSame(r.sides, now.sides));
    return isTwin && old.sides.every(isBlank) ? [] : now;
  });
  return { rows, uploads: draft.uploads.filter((u) => u.id !== id) };
}
