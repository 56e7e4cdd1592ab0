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

/** @param {{reading: ListReading}} props */
export function ListGrid({ reading }) {
  const { grid, columns, row_count: rows } = reading;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    // In a wide list the chosen columns may start out of sight.
    const chosen = box.current?.querySelector("th.chosen");
    const corner = box.current?.querySelector("th");
    if (!(chosen instanceof HTMLElement) || !corner) return;
    box.current?.scrollTo({ left: chosen.offsetLeft - corner.offsetWidth });
  }, [columns.join()]);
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
function drawTable({ grid, columns, column_count }) {
  const numbers = upTo(column_count);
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
    <table style=${{ "--columns": column_count }}>
      <thead>
        <tr><th scope="col">${t("Row")}</th>${numbers.map(heading)}</tr>
      </thead>
      <tbody>${grid.map(line)}</tbody>
    </table>`;
}
