// A pasted list of pupils' names, and the field that takes it.
import { html } from "../../../ui/html.js";
import { Problem, typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";

const LONGEST_NAME = 24;
// A register's number, or a bullet, before a name.
const LIST_MARK = /^(\d+([.)]\s*|[\t,;]\s*|\s+)|[-*•–]\s+)(?=\S)/;
const BETWEEN_NAMES = /[,;\t，、،]/;
const HEADER =
  /(^|[\t,;])\s*(\w+ )?(\w*names?|pupils?|students?):?\s*($|[\t,;])/i;
// A register's other columns hold dates, numbers, classes and addresses.
const NO_NAME = /[\d@]/;

/** Return the names in a list, less a register's header. */
export function namesIn(/** @type {string} */ text) {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const hasHeader = lines.length > 1 && HEADER.test(lines[0]);
  return lines
    .slice(hasHeader ? 1 : 0)
    .map((line) => line.trim().replace(LIST_MARK, ""))
    .flatMap((line) => namesOn(line, lines.length === 1))
    .map((name) => name.trim().replace(/^"(.*)"$/, "$1"))
    .map((name) => name.replace(/\s+/g, " "))
    .filter(Boolean);
}

/**
 * Among other lines, two parts are one name, as in "Lee, Jo".
 * @param {string} line @param {boolean} isAlone
 */
function namesOn(line, isAlone) {
  const parts = line.split(BETWEEN_NAMES).filter((part) => part.trim());
  if (isAlone) return parts;
  const named = parts.filter((part) => !NO_NAME.test(part));
  const isTable = line.includes("\t") || named.length < parts.length;
  if (isTable) return [(named.length ? named : parts).join(" ")];
  return parts.length > 2 ? parts : [line.replace(/[,;\s]+$/, "")];
}

/** @param {{value: string, onChange(text: string): void}} props */
export function NamesField({ value, onChange }) {
  const names = namesIn(value);
  const long = names.find((name) => [...name].length > LONGEST_NAME);
  const tooLong = t("Shorten “{name}” to {most} characters.", {
    name: long ?? "",
    most: LONGEST_NAME,
  });
  return html`
    <label class="field">
      ${t("Pupils’ names, one on each line")}
      <textarea rows="8" value=${value} onInput=${typed(onChange)} required
        dir="auto" autocapitalize="words" spellcheck=${false} />
    </label>
    <p class="note">
      ${t(
        "First names are enough. Add an initial where two are the same, or " +
          "the second gets a number.",
      )}
    </p>
    <${Problem} message=${long && tooLong} unasked />
    <p role="status">
      <b>${tn("{count} pupil", "{count} pupils", names.length)}</b>
    </p>
    <ul class="chips">
      ${names.map((name) => html`<li dir="auto">${name}</li>`)}
    </ul>`;
}
