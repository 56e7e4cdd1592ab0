// The editor's card of pairs: a page of rows, and the ways to reach the others.
import { HAS_SERVER } from "../../../net/host.js";
import { html, useLayoutEffect, useRef } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { ask } from "../../../ui/question.js";
import { typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import {
  countPairs,
  describedByWord,
  isPicture,
  isUndescribed,
  MOST_PAIRS,
  newRow,
  noRoom,
} from "./draft.js";
import { PAGE_ROWS } from "./lookup.js";
import { Pager } from "./row-window.js";
import { PairRow } from "./rows.js";

const PHOTOS = HAS_SERVER
  ? t(
      "Photos are kept small, with no place or time in them. Only you, and " +
        "whoever has a link to this deck or to a game of it, can see them " +
        "and read their descriptions. Taking a photo out, or deleting the " +
        "deck, removes both.",
    )
  : t("Photos are kept small, on this device, with no place or time in them.");

/** @import {Change, Draft, KeptDraft, Row} from "./draft.js" */
/**
 * @typedef {{draft: Draft, kept: KeptDraft, change(how: Change): void,
 *   rows: Row[], lacking: Row[], view: import("./row-window.js").RowWindow}}
 *   Props `rows` are those not removed, and `lacking` those to complete.
 */

/** @param {Props} props */
export function Pairs(props) {
  const { draft, kept, change, rows, view } = props;
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const count = countPairs(draft);
  const isFull = count >= MOST_PAIRS;
  useLayoutEffect(() => {
    if (!view.toComplete) return;
    const gap = card.current?.querySelector("[aria-invalid=true]");
    if (gap instanceof HTMLElement) gap.focus({ preventScroll: true });
    card.current?.scrollIntoView();
  }, [view.toComplete]);
  useLayoutEffect(() => {
    // What is found would otherwise lie under the keyboard or the Save button.
    if (view.query) card.current?.querySelector("input")?.scrollIntoView();
  }, [view.query]);

  function addRow() {
    view.showAll(rows.length);
    change((old) => ({ rows: [...old.rows, newRow()] }));
  }
  /** @param {number} page */
  function turnFromBelow(page) {
    view.turnTo(page);
    card.current?.scrollIntoView();
  }
  const hasPhotos = rows.some(({ sides }) => sides.some(isPicture));
  const paging = { count: view.count, page: view.page };
  // A removal renews the button that adds, which can move under the finger.
  return html`
    <section class="card stack" aria-label=${t("Pairs")} ref=${card}>
      <h2 aria-live="polite">${tn("{count} pair", "{count} pairs", count)}</h2>
      <${Narrowing} ...${props} />
      <${Describing} ...${props} />
      <${Pager} ...${paging} turnTo=${view.turnTo} />
      <ol class="rows">
        ${view.drawn.map(
          (row) => html`
          <${PairRow} key=${row.id} row=${row} number=${rows.indexOf(row) + 1}
            uploads=${draft.uploads.filter((u) => u.row === row.id)}
            kept=${kept} change=${change} version=${draft.version}
            count=${rows.length} />`,
        )}
      </ol>
      <${Pager} ...${paging} turnTo=${turnFromBelow} />
      <button type="button" key=${draft.removed.length} onClick=${addRow}
        hidden=${isFull}>
        <${Icon} name="plus" />${t("Add one pair")}
      </button>
      <p class="note" hidden=${!isFull}>${noRoom(0)}</p>
      <p class="note" hidden=${!hasPhotos}>${PHOTOS}</p>
    </section>`;
}

/** Why photos need describing, and a quick way. @param {Props} props */
function Describing({ change, lacking, view }) {
  const count = lacking.flatMap((r) => r.sides.filter(isUndescribed)).length;
  if (!count || view.query) return null;
  const hasWords = lacking.some((row) => describedByWord(row) !== row);
  const describe = () =>
    change((old) => ({ rows: old.rows.map(describedByWord) }));
  return html`
    <p>
      ${tn(
        "{count} photo needs a description. Pupils who cannot see a photo " +
          "hear its description.",
        "{count} photos need a description. Pupils who cannot see a photo " +
          "hear its description.",
        count,
      )}
    </p>
    <button type="button" hidden=${!hasWords} onClick=${describe}>
      ${t("Describe them by their words")}
    </button>`;
}

/** Finding a word, or the rows to complete. @param {Props} props */
function Narrowing({ change, rows, lacking, view }) {
  const { query, count, toComplete, isNarrowed } = view;
  function removeLacking() {
    const ids = new Set(lacking.map(({ id }) => id));
    change((old) => ({
      rows: old.rows.filter(({ id }) => !ids.has(id)),
      uploads: old.uploads.filter(({ row }) => !ids.has(row)),
      removed: old.removed.filter(
        (each) => typeof each === "string" || !ids.has(each.row),
      ),
    }));
    view.showAll(0);
  }
  const question = {
    title: tn("Remove {count} pair?", "Remove {count} pairs?", lacking.length),
    text: t("Every pair that is not complete goes, and cannot be put back."),
    yes: t("Remove them"),
    no: t("Keep them"),
    onYes: removeLacking,
  };
  const todo = tn(
    "Complete or remove {count} pair before you save.",
    "Complete or remove {count} pairs before you save.",
    lacking.length,
  );
  const completing = html`
    <p role="status">${lacking.length ? todo : t("Every pair is complete.")}</p>
    <div class="buttons">
      <button type="button" onClick=${() => view.showAll(0)}>
        ${t("Show all")}
      </button>
      <button type="button" disabled=${!lacking.length}
        onClick=${() => ask(question)}>${t("Remove them")}</button>
    </div>`;
  if (toComplete) return completing;
  return html`
    <input type="search" dir="auto" value=${query} onInput=${typed(view.find)}
      hidden=${rows.length <= PAGE_ROWS && !query} autocapitalize="off"
      aria-label=${t("Find a word or a number")}
      placeholder=${t("Find a word or a number")} />
    <p role="status" hidden=${!isNarrowed}>
      ${tn("{count} pair found", "{count} pairs found", count)}
    </p>
    <button type="button" hidden=${!lacking.length}
      onClick=${() => view.showLacking(lacking)}>
      ${tn(
        "Show {count} pair to complete",
        "Show {count} pairs to complete",
        lacking.length,
      )}
    </button>`;
}
