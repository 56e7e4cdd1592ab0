// The controls that change how a list is read. Only those that apply are shown.
import { html } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { ignoreSecondTap } from "../../../ui/taps.js";
import { Switch, typed } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { CARDS, shownColumns, upTo } from "./list-grid.js";

const MOST_LINES = 9;
const SAMPLE_LETTERS = 24;
/** @type {Record<string, string>} */
const SEPARATORS = {
  tab: t("A tab, as from a spreadsheet"),
  pipe: t("An upright bar, as in a table"),
  semicolon: t("A semicolon"),
  arrow: t("An arrow"),
  equals: t("An equals sign"),
  dash: t("A dash"),
  comma: t("A comma"),
  colon: t("A colon"),
  space: t("A space"),
  slash: t("A slash"),
  hyphen: t("A hyphen"),
  line: t("A new line"),
  none: t("Nothing: both cards are alike"),
};
// Cutting a list in another way gives its columns other numbers.
const NO_COLUMNS = { columns: undefined };

/** @import {Choices} from "./list-reading.js" */
/**
 * @typedef {{reading: ListReading, choices: Choices,
 *   choose(more: Choices): void}} Props
 */

/**
 * One choice from several, or nothing if there are not several.
 * @param {{label: string, value: unknown, options: [unknown, unknown][],
 *   onChange(value: string): void}} props Each option is a value and its label.
 */
function Select({ label, value, options, onChange }) {
  if (options.length < 2) return null;
  return html`
    <label class="field">
      ${label}
      <select value=${value} onChange=${typed(onChange)}>
        ${options.map(
          ([each, name]) => html`<option value=${each}>${name}</option>`,
        )}
      </select>
    </label>`;
}

/** @param {Props} props */
export function SheetChoice({ reading, choices, choose }) {
  const afresh = { ...NO_COLUMNS, rows: undefined, header: undefined };
  return html`
    <${Select} label=${t("Sheet")} value=${choices.sheet ?? reading.sheet}
      options=${reading.sheets.map((name) => [name, name])}
      onChange=${(/** @type {string} */ sheet) => choose({ ...afresh, sheet })}
      />`;
}

/** How text becomes cells. @param {Props & {isFile: boolean}} props */
export function TextChoices({ reading, choices, choose, isFile }) {
  // Typed text has no encoding but the page's own.
  const encodings = isFile ? reading.encodings : [];
  const counts = reading.lines === null ? [] : upTo(MOST_LINES);
  /** @param {string} encoding */
  const setEncoding = (encoding) => choose({ encoding });
  /** @param {string} separator */
  const setSeparator = (separator) =>
    choose({ ...NO_COLUMNS, lines: undefined, separator });
  /** @param {string} lines */
  const setLines = (lines) =>
    choose({ ...NO_COLUMNS, separator: undefined, lines: Number(lines) });
  return html`
    <${Select} label=${t("Encoding, if letters look wrong")}
      value=${choices.encoding ?? reading.encoding} onChange=${setEncoding}
      options=${encodings.map(({ name, label }) => [name, label])} />
    <${Select} label=${t("Between the two sides")}
      value=${choices.separator ?? reading.separator} onChange=${setSeparator}
      options=${reading.separators.map((s) => [s, SEPARATORS[s] ?? s])} />
    <${Select} label=${t("Lines to a pair")}
      value=${choices.lines ?? reading.lines} onChange=${setLines}
      options=${counts.map((count) => [count, count])} />`;
}

/**
 * Which cells become cards.
 * @param {Props & {isPending: boolean, onEnter(): void}} props The choices may
 *   wait to be sent, which Enter asks for.
 */
export function CellChoices({ reading, choices, choose, isPending, onEnter }) {
  const { grid, last_row: last } = reading;
  const { isSwapped, header = reading.header } = choices;
  const chosen = choices.columns?.split(",").map(Number);
  if (isSwapped) chosen?.reverse();
  const [first = 1, second = first] = chosen ?? reading.columns;
  const options = shownColumns(reading).map((number) => {
    const cell = grid.map(({ cells }) => cells[number - 1]).find(Boolean);
    const sample = [...(cell ?? "")].slice(0, SAMPLE_LETTERS).join("");
    return [number, `${number}: ${sample}`];
  });
  /** @param {unknown[]} columns */
  const setColumns = (...columns) =>
    choose({ columns: columns.join(), isSwapped: undefined });
  /** @param {MouseEvent} click */
  function swap(click) {
    ignoreSecondTap(click);
    if (isPending) setColumns(second, first);
    else choose({ isSwapped: !isSwapped || undefined });
  }
  const setRows = typed((rows) =>
    choose({ rows: rows.trim() ? rows : undefined }),
  );
  /** @param {KeyboardEvent} event */
  function readOnEnter(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    // The editor would go on to its next field.
    event.stopPropagation();
    event.preventDefault();
    onEnter();
  }
  return html`
    <${Select} label=${CARDS[0]} value=${first} options=${options}
      onChange=${(/** @type {string} */ to) => setColumns(to, second)} />
    <${Select} label=${CARDS[1]} value=${second} options=${options}
      onChange=${(/** @type {string} */ to) => setColumns(first, to)} />
    <button type="button" hidden=${first === second} onClick=${swap}>
      <${Icon} name="swap" />${t("Swap the two cards")}
    </button>
    <${Switch} label=${t("The first row is a header")} on=${header}
      onChange=${() => choose({ header: !header })} />
    <label class="field">
      ${t("Rows to use")}
      <input value=${choices.rows ?? ""} onInput=${setRows}
        onKeyDown=${readOnEnter} enterkeyhint="go"
        placeholder=${t("All")} autocomplete="off" />
      <small>${t("Such as 2-40, 45. The last is {last}.", { last })}</small>
    </label>`;
}
