// A list as a grid of cells, with the columns and rows in use marked.
import {
  classes,
  html,
  useLayoutEffect,
  useMemo,
  useRef,
} from "../../../ui/html.js";
import { t } from "../../../ui/words.js";

export const CARDS = [t("First card"), t("Second card")];

/** The numbers from 1. @param {number} last */
export const upTo = (last) => Array.from({ length: last }, (_, n) => n + 1);

/** The numbers of the columns that are not hidden. @param {ListReading} list */
export const shownColumns = (list) =>
  upTo(list.column_count).filter((n) => !list.hidden_columns.includes(n));

/** @param {{reading: ListReading, hasRowsChosen: boolean}} props */
export function ListGrid({ reading, hasRowsChosen }) {
  const { grid, columns, row_count: rows } = reading;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    // In a wide list the chosen columns may start out of sight.
    const chosen = box.current?.querySelector("th.chosen");
    const corner = box.current?.querySelector("th");
    if (!(chosen instanceof HTMLElement) || !corner) return;
    box.current?.scrollTo({ left: chosen.offsetLeft - corner.offsetWidth });
  }, [columns.join()]);
  const firstChosen = hasRowsChosen && grid.find(({ used }) => used)?.number;
  useLayoutEffect(() => {
    // So may the chosen rows, in a long list.
    const row = firstChosen && box.current?.querySelector("tr.used");
    const head = box.current?.querySelector("thead")?.offsetHeight ?? 0;
    const top = row instanceof HTMLElement ? row.offsetTop - head : 0;
    box.current?.scrollTo({ top });
  }, [firstChosen]);
  const table = useMemo(() => drawTable(reading), [reading]);
  return html`
    <div class="list-grid" ref=${box} tabindex="0" role="region"
      aria-label=${t("Your list as cells")}>
      ${table}
    </div>
    <small hidden=${grid.length === rows}>
      ${t("Rows shown: {shown} of {rows}.", { shown: grid.length, rows })}
    </small>`;
}

/** @param {ListReading} reading */
function drawTable(reading) {
  const { grid, columns } = reading;
  const numbers = shownColumns(reading);
  /** @param {number} number */
  function heading(number) {
    const index = columns.indexOf(number);
    const card = columns.length === 1 ? t("Both cards") : CARDS[index];
    return html`
      <th scope="col" class=${classes({ chosen: index >= 0 })}>
        ${index >= 0 ? card : t("Column {number}", { number })}
      </th>`;
  }
  /** @param {ListReading["grid"][number]} row */
  const line = ({ number, cells, used }) => html`
    <tr class=${classes({ used })}>
      <th scope="row">
        ${number}${!used && html`<span class="unseen">${t("Not used")}</span>`}
      </th>
      ${numbers.map(
        (column) => html`
        <td dir="auto" class=${classes({ chosen: columns.includes(column) })}>
          ${cells[column - 1]}
        </td>`,
      )}
    </tr>`;
  return html`
    <table style=${{ "--columns": numbers.length }}>
      <thead>
        <tr><th scope="col">${t("Row")}</th>${numbers.map(heading)}</tr>
      </thead>
      <tbody>${grid.map(line)}</tbody>
    </table>`;
}
