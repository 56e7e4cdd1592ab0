// The form that takes a typed list or a file, and shows how it was read.
import { FileButton } from "../../../ui/file-button.js";
import { classes, html, useMemo, useRef, useState } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { Problem, typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { useWrite } from "../../../ui/write.js";
import { freshRows, isSame, noRoom, roomIn } from "./draft.js";
import { CellChoices, SheetChoice, TextChoices } from "./list-choices.js";
import { ListGrid } from "./list-grid.js";
import { FILE_MEGABYTES, useReading } from "./list-reading.js";
import { PairList } from "./sides.js";
import { within } from "./uploads.js";

// A larger list is sent again only on request, and not at every choice.
const SMALL_BYTES = 200_000;
const SAMPLE_PAIRS = 3;
const NO_LIST = { list: "", file: undefined, choices: undefined };

/** @import {Change, Draft, KeptDraft} from "./draft.js" */
/** @import {Choices} from "./list-reading.js" */
/**
 * @typedef {{draft: Draft, kept: KeptDraft, change(how: Change): void,
 *   onAdd(): void, onPhotos(files: File[]): void}} Props
 */

/** @param {Props} props */
export function ListForm({ draft, kept, change, onAdd, onPhotos }) {
  const { list, file: name, choices = {} } = draft;
  const { run, problem } = useWrite();
  const text = useMemo(() => list.trim() && new File([list], ""), [list]);
  const held = kept.file.value;
  const source = name ? held?.name === name && held : text;

  /** @param {File[]} files */
  const open = ([chosen]) =>
    run(async () => {
      // A browser refuses to send a file that has since been changed on disk.
      const bytes = await within(chosen, FILE_MEGABYTES).arrayBuffer();
      kept.file.hold(new File([bytes], chosen.name));
      change((old) => ({
        file: chosen.name,
        choices: old.file === chosen.name ? old.choices : undefined,
      }));
    });
  function close() {
    kept.file.set(null);
    change(() => NO_LIST);
  }
  /** @param {ListReading} reading */
  function add(reading) {
    onAdd();
    kept.file.set(null);
    change((old) => ({
      ...NO_LIST,
      rows: [...old.rows, ...freshRows(old, reading)],
      title: old.title || reading.title,
      languages: (old.languages.some(Boolean) ? old : reading).languages,
    }));
  }

  const write = typed((list) => change(() => (list ? { list } : NO_LIST)));
  const field = html`
    <label class="field">
      ${t("Type or paste a list, a pair to a line")}
      <textarea rows="5" value=${list} onInput=${write} dir="auto"
        placeholder=${t("cat - kissa\n3 + 4 = 7")} autocapitalize="off"
        spellcheck=${false} />
    </label>`;
  const closing = html`
    <button type="button" onClick=${close}>
      ${name ? t("Close the file") : t("Clear the list")}
    </button>`;
  const reading = html`
    <${Reading} key=${name} list=${source} applied=${choices} onAdd=${add}
      draft=${draft}
      apply=${(/** @type {Choices} */ choices) => change(() => ({ choices }))}>
      ${closing}
    <//>`;
  const hint = name
    ? t("This file was not added yet. Open it again to go on.")
    : t("Text, CSV, xlsx, Anki, or an exported deck.");
  const photos = html`
    <${FileButton} name="photos" accept="image/*" multiple
      onFiles=${(/** @type {File[]} */ files) => run(() => onPhotos(files))}>
      <${Icon} name="camera" />${t("Add photos")}
    <//>`;
  const otherWays = html`
    <div class="buttons">
      <${FileButton} name="list" onFiles=${open}>${t("Open a file")}<//>
      ${name ? closing : photos}
    </div>
    <${Problem} message=${problem} />
    <small>${hint}</small>`;
  return html`
    <section class="card stack" aria-label=${t("Add pairs")}>
      ${name ? html`<b class="grow" dir="auto">${name}</b>` : field}
      ${source ? reading : otherWays}
    </section>`;
}

/** The choices that only the server can carry out. @param {Choices} choices */
const queryOf = (choices) =>
  Object.entries({ ...choices, isSwapped: undefined })
    .filter(([, value]) => value !== undefined)
    .sort();

/**
 * How the server reads the file or the text, and the ways to change that.
 * @param {{list: File, applied: Choices, apply(choices: Choices): void,
 *   draft: Draft, onAdd(reading: ListReading): void, children: unknown}} props
 */
function Reading({ list, applied, apply, draft, onAdd, children }) {
  const [pending, setPending] = useState(/** @type {Choices | null} */ (null));
  const { reading, isCurrent, problem } = useReading(list, applied);
  const choices = pending ?? applied;
  /** @param {Choices} to */
  function applyNow(to) {
    setPending(null);
    apply(to);
  }
  /** @param {Choices} more */
  function choose(more) {
    const to = { ...choices, ...more };
    const isKnown = isSame(queryOf(to), queryOf(applied));
    if (isKnown || list.size <= SMALL_BYTES) applyNow(to);
    else setPending(to);
  }
  const isWaiting = !isCurrent && !problem;
  const { count, known, refusal } = useFit(draft, reading);
  const canAdd = isCurrent && !problem && !refusal;
  // The choices unfold when they are needed, and stay once they have helped.
  const hadProblem = useRef(false);
  if (refusal) hadProblem.current = true;
  const controls = { reading, choices, choose };
  const changing = html`
    <details class="list-choices" open=${hadProblem.current}>
      <summary>${t("Change how it is read")}</summary>
      <div class="stack">
        <${TextChoices} ...${controls} isFile=${Boolean(list.name)} />
        <${CellChoices} ...${controls} isPending=${Boolean(pending)}
          onEnter=${() => applyNow(choices)} />
      </div>
    </details>`;
  const isStale = !isCurrent || Boolean(pending);
  const preview = html`
    <${Preview} reading=${reading} isStale=${isStale} known=${known}
      hasRowsChosen=${Boolean(applied.rows)} />`;
  const hasChosen = queryOf(choices).length > 0;
  const canUndo = hasChosen && !canAdd && !isWaiting;
  // A fault is shown where the person is looking: at the list, or at a choice.
  const message = problem || (isCurrent && refusal);
  const fault = html`<${Problem} message=${message} unasked />`;
  const rereading = html`
    <button type="button" class="primary" disabled=${isWaiting}
      onClick=${() => applyNow(choices)}>
      ${t("Read it this way")}
    </button>`;
  const adding = html`
    <button type="button" class="primary" hidden=${!reading}
      disabled=${!canAdd} onClick=${() => reading && onAdd(reading)}>
      ${tn("Add {count} pair", "Add {count} pairs", count)}
    </button>`;
  return html`
    ${!hasChosen && fault}
    ${reading && html`<${SheetChoice} ...${controls} />`}
    ${reading && preview}
    ${Boolean(reading?.grid.length) && changing}
    <p role="status" hidden=${!isWaiting}>${t("Reading…")}</p>
    ${hasChosen && fault}
    <button type="button" hidden=${!canUndo} onClick=${() => applyNow({})}>
      ${t("Undo my choices")}
    </button>
    <div class="buttons">${children}${pending ? rereading : adding}</div>`;
}

/**
 * Return how many rows a list would add to a draft, how many the draft has
 * already, and why the list cannot be added, if it cannot.
 * @param {Draft} draft @param {ListReading | null | undefined} reading
 */
function useFit(draft, reading) {
  const room = roomIn(draft);
  // Comparing two long lists at every key would slow the typing.
  const count = useMemo(
    () => (reading ? freshRows(draft, reading).length : 0),
    [reading, room],
  );
  if (!reading || reading.problem) {
    return { count: 0, known: 0, refusal: reading?.problem };
  }
  const known = reading.pairs.length + reading.halves.length - count;
  return { count, known, refusal: count > room && noRoom(room) };
}

/**
 * @param {{reading: ListReading, isStale: boolean, known: number,
 *   hasRowsChosen: boolean}} props
 */
function Preview({ reading, isStale, known, hasRowsChosen }) {
  const { pairs, halves, notes, grid, columns, column_count } = reading;
  // A grid of just the two cards, in their order, shows the pairs by itself.
  const isPlain = column_count <= 2 && columns.every((c, n) => c === n + 1);
  const sample = html`
    <div class="sample" hidden=${!pairs.length}>
      <small>${t("The pairs begin like this:")}</small>
      <${PairList} pairs=${pairs.slice(0, SAMPLE_PAIRS)} own />
    </div>`;
  const cells = html`
    <${ListGrid} reading=${reading} hasRowsChosen=${hasRowsChosen} />
    ${!isPlain && sample}`;
  return html`
    <div class="stack ${classes({ stale: isStale })}">
      <ul class="list-notes" aria-label=${t("Notes on your list")} tabindex="0"
        hidden=${!notes.length}>
        ${notes.map((note) => html`<li>${note}</li>`)}
      </ul>
      ${grid.length ? cells : html`<${PairList} pairs=${pairs} own />`}
      <p class="note" hidden=${!halves.length}>
        ${tn(
          "{count} row has only one side. You can complete it next.",
          "{count} rows have only one side. You can complete them next.",
          halves.length,
        )}
      </p>
      <p class="note" hidden=${!known}>
        ${tn(
          "{count} pair is in the deck already.",
          "{count} pairs are in the deck already.",
          known,
        )}
      </p>
    </div>`;
}
