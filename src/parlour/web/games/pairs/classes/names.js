// A pasted list of pupils' names, and the field that takes it.
import { html } from "../../../ui/html.js";
import { typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";

// A register's number, or a bullet, before a name.
const LIST_MARK = /^(\d+([.)]\s*|[\t,;]\s*|\s+)|[-*•–]\s+)(?=\S)/;
const BETWEEN_NAMES = /[,;\t，、،]/;

/**
 * Return the names in a list. On lines of their own, names may hold commas.
 * @param {string} text
 */
export function namesIn(text) {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const entries = lines.length === 1 ? lines[0].split(BETWEEN_NAMES) : lines;
  return entries
    .map((entry) =>
      entry
        .trim()
        .replace(LIST_MARK, "")
        .replace(/[,;\s]+$/, "")
        .replace(/^"(.*)"$/, "$1")
        .replace(/\s+/g, " "),
    )
    .filter(Boolean);
}

/** @param {{value: string, onChange(text: string): void}} props */
export function NamesField({ value, onChange }) {
  const names = namesIn(value);
  return html`
    <label class="field">
      ${t("Pupils’ names, one on each line")}
      <textarea rows="8" value=${value} onInput=${typed(onChange)} required
        dir="auto" autocapitalize="words" spellcheck=${false} />
    </label>
    <p class="note">
      ${t("First names are enough. Add an initial where two are the same.")}
    </p>
    <p role="status">
      <b>${tn("{count} pupil", "{count} pupils", names.length)}</b>
    </p>
    <ul class="chips">
      ${names.map((name) => html`<li dir="auto">${name}</li>`)}
    </ul>`;
}
