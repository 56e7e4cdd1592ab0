// Sending photos to their rows of a draft. It goes on behind any screen.
import { codeOf, newId, post, retrying } from "../../../net/client.js";
import { reason } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";
import { signal } from "../../../vendor/signals.js";
import {
  awaited,
  isEmpty,
  isPicture,
  LONGEST_TEXT,
  newRow,
  shownRows,
  withSide,
} from "./draft.js";
import { shrunk } from "./shrinking.js";

const MEGABYTE = 1e6;
const PHOTO_MEGABYTES = 15;
// Cameras number their files, which describes nothing.
const NUMBERED = /\d{3}|^(image|photo|img)$/i;
// The refusals that waiting mends. A lost network has no code.
const PASSING = /* data */ ["", "too_slow", "too_fast", "too_many_files"];

/** @import {Draft, KeptDraft, Row, Upload} from "./draft.js" */
/** @typedef {Pick<Upload, "row" | "index" | "isOwnRow">} Place */

/** The ids of the uploads in this tab's queue. A reload ends them. */
export const sending = signal(/** @type {string[]} */ ([]));

/** Why the queue stands still, if it does. */
export const holdUp = signal("");

/** Return a function that runs its jobs one after another. */
function makeQueue() {
  let last = Promise.resolve();
  return (/** @type {() => Promise<void>} */ job) => {
    last = last.then(job, job);
  };
}

// One photo at a time is decoded and sent, however many have been chosen.
const enqueue = makeQueue();

/**
 * Return a file that may be sent. A browser that is cut off while sending does
 * not say why.
 * @template {Blob} T @param {T} file @param {number} megabytes
 */
export function within(file, megabytes) {
  if (file.size <= megabytes * MEGABYTE) return file;
  throw new Error(
    t("The file is over the limit of {megabytes} MB.", { megabytes }),
  );
}

/**
 * Queue photos, each for its own place.
 * @param {KeptDraft} kept @param {File[]} files @param {Place[]} places
 */
export function sendPhotos(kept, files, places) {
  const uploads = places.map(({ row, index, isOwnRow }, n) => ({
    id: newId(),
    row,
    index,
    isOwnRow,
    name: files[n].name,
  }));
  sending.value = [...sending.value, ...uploads.map(({ id }) => id)];
  const stays = (/** @type {Upload} */ other) =>
    !places.some((p) => p.row === other.row && p.index === other.index);
  kept.change((old) => ({
    uploads: [...old.uploads.filter(stays), ...uploads],
  }));
  for (const [n, upload] of uploads.entries()) {
    enqueue(() => deliver(kept, upload, files[n]));
  }
}

/**
 * Return a place for each file, and the rows to add for them. A file goes to
 * the row that still waits for it in vain, as one does after a reload.
 * @param {Draft} draft @param {File[]} files
 */
export function placesFor(draft, files) {
  const stranded = awaited(draft).filter((u) => !sending.value.includes(u.id));
  /** @type {Row[]} */
  const added = [];
  /** @param {File} file @returns {Place} */
  function placeFor(file) {
    const found = stranded.findIndex(({ name }) => name === file.name);
    if (found >= 0) return stranded.splice(found, 1)[0];
    const row = newRow();
    added.push(row);
    return { row: row.id, index: 0, isOwnRow: true };
  }
  return { places: files.map(placeFor), added };
}

/** @param {KeptDraft} kept @param {Upload} upload @param {File} file */
async function deliver({ token, read, change }, upload, file) {
  const isWanted = () => read()?.uploads.some(({ id }) => id === upload.id);
  /** @param {Blob} body */
  async function send(body) {
    if (!isWanted()) return;
    const { picture } = await post("pictures", { token, body });
    if (isWanted()) change((old) => landed(old, upload, picture));
  }
  /** @param {unknown} error */
  function waitOut(error) {
    holdUp.value = reason(error);
    return PASSING.includes(codeOf(error));
  }
  try {
    if (!isWanted()) return;
    const body = within(await shrunk(file), PHOTO_MEGABYTES);
    await retrying(() => send(body), waitOut);
  } catch (error) {
    const failed = { ...upload, problem: reason(error) };
    change((old) => ({
      uploads: old.uploads.map((u) => (u.id === upload.id ? failed : u)),
    }));
  } finally {
    holdUp.value = "";
    sending.value = sending.value.filter((id) => id !== upload.id);
  }
}

/** @param {Draft} draft @param {Upload} upload @param {string} picture */
function landed(draft, { id, row, index, name, isOwnRow }, picture) {
  const words = name.replace(/\.\w+$/, "").replace(/[-_]/g, " ");
  const named = NUMBERED.test(words) ? "" : words.slice(0, LONGEST_TEXT);
  /** @param {Row} other */
  const hasPhoto = ({ sides }) =>
    sides.some((side) => isPicture(side) && side.picture === picture);
  const isRepeat = isOwnRow && shownRows(draft).some(hasPhoto);
  const rows = draft.rows.flatMap((old) => {
    if (old.id !== row) return old;
    if (isRepeat && isEmpty(old)) return [];
    const side = old.sides[index];
    const text = typeof side === "string" ? side.trim() : side.description;
    return withSide(old, index, { picture, description: text || named });
  });
  return { rows, uploads: draft.uploads.filter((u) => u.id !== id) };
}
