// A class's pupils against what was set, in a table that sorts by any column.
import { ownValue } from "../../../app/players.js";
import { classes, html } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";
import { aboutProgress, dayOf, rowsOf } from "./progress.js";

/** @typedef {Schemas["PupilResults"]} Pupil */

const NAME = "name";
const RECENT = "recent";
// These sort before any share of pairs right, which is from 0 to 1.
const NOT_STARTED = -2;
const NOT_FINISHED = -1;
const NAMES = new Intl.Collator([], { numeric: true });

/**
 * Return pupils in the order of their names.
 * @template {{name: string}} T @param {T[]} pupils
 */
export const byName = (pupils) =>
  [...pupils].sort((one, other) => NAMES.compare(one.name, other.name));

/** @param {Pupil} pupil @param {string} column */
function standing({ recent, progress }, column) {
  if (column === RECENT) return recent ?? NOT_STARTED;
  const { latest } = progress[column] ?? {};
  if (latest) return latest.right / latest.pairs;
  return column in progress ? NOT_FINISHED : NOT_STARTED;
}

/**
 * Return pupils with the weakest first, in one assignment or else lately.
 * @param {Pupil[]} pupils
 */
export const weakestFirst = (pupils, column = RECENT) =>
  byName(pupils).sort((a, b) => standing(a, column) - standing(b, column));

/** @param {{progress?: Schemas["Progress"]}} props */
function Cell({ progress }) {
  const { first, latest, games } = progress ?? {};
  if (!first || !latest) {
    const status = progress ? t("Started") : t("Not started");
    return html`<td class="note">${status}</td>`;
  }
  /** @param {Schemas["PupilGame"]} game */
  const score = ({ right, pairs }) => `${right}/${pairs}`;
  const told = aboutProgress(progress).join(". ");
  return html`
    <td title=${told}>
      <span aria-hidden="true">
        ${games !== 1 && `${score(first)} → `}<b>${score(latest)}</b>
        ${latest.gave_up && html`<small>${t("Gave up")}</small>`}
      </span>
      <span class="unseen">${told}</span>
    </td>`;
}

/** @param {{found: Schemas["FoundClass"]}} props */
export function Grid({ found: { id, pupils, assignments } }) {
  const order = ownValue("class-order", { column: NAME, isReversed: false });
  const columns = [NAME, RECENT, ...assignments.map((work) => work.id)];
  const { isReversed } = order.value;
  const column = columns.find((each) => each === order.value.column) ?? NAME;
  const sorted =
    column === NAME ? byName(pupils) : weakestFirst(pupils, column);
  if (isReversed) sorted.reverse();

  /** @param {string} key @param {string} label */
  function heading(key, label, detail = "") {
    const isOwn = key === column;
    const way = isReversed ? "descending" : "ascending";
    const sort = () =>
      order.set({ column: key, isReversed: isOwn && !isReversed });
    return html`
      <th scope="col" key=${key} aria-sort=${isOwn ? way : null}>
        <button type="button" onClick=${sort}>
          <span><bdi>${label}</bdi><small>${detail}</small></span>
        </button>
      </th>`;
  }
  /** @param {Pupil} pupil */
  const row = ({ id: pupil, name, recent, needs_help, progress }) => html`
    <tr key=${pupil} class=${classes({ weak: needs_help })}>
      <th scope="row">
        <a href="#classes/${id}/pupils/${pupil}"><bdi>${name}</bdi></a>
      </th>
      <td class="recent">
        ${recent === null ? "–" : t("{percent}%", { percent: recent })}
      </td>
      ${assignments.map(
        (work) =>
          html`<${Cell} key=${work.id} progress=${progress[work.id]} />`,
      )}
    </tr>`;
  return html`
    <div class="class-grid" tabindex="0" role="region"
      aria-label=${t("Pupils against what was set")}>
      <table>
        <thead>
          <tr>
            ${heading(NAME, t("Pupil"))}${heading(RECENT, t("Lately"))}
            ${assignments.map((work) =>
              heading(work.id, work.title, rowsOf(work) || dayOf(work.at)),
            )}
          </tr>
        </thead>
        <tbody>${sorted.map(row)}</tbody>
      </table>
    </div>`;
}
