// The form that takes a typed list or a file, and shows how it was read.
import { activePlayer } from "../../../app/players.js";
import { post } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { FileButton } from "../../../ui/file-button.js";
import { html, useState } from "../../../ui/html.js";
import { Problem, Switch, typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { isPicture, withPairs } from "./draft.js";
import { PairList } from "./sides.js";
import { within } from "./uploads.js";

const TYPING_MS = 400;
const FILE_MEGABYTES = 30;
const TEXT = /\.(csv|txt|tsv)$/i;
/** @type {Record<string, string>} */
const SEPARATORS = {
  tab: t("A tab, as from a spreadsheet"),
  semicolon: t("A semicolon"),
  equals: t("An equals sign"),
  dash: t("A dash"),
  comma: t("A comma"),
  colon: t("A colon"),
  hyphen: t("A hyphen"),
  line: t("A new line: two lines make a pair"),
  none: t("Nothing: both cards are alike"),
};

/**
 * @typedef {{list: string, change(how: import("./draft.js").Change): void,
 *   file: File | null, onFile(file: File | null): void,
 *   children: unknown}} Props The children are other ways to add pairs.
 * @typedef {{separator?: string, header?: boolean}} Choices
 */

/** @param {Props} props */
export function ListForm(props) {
  const { list, change, file, onFile, children } = props;
  const write = typed((list) => change(() => ({ list })));
  const field = html`
    <label class="field">
      ${t("Type or paste a list, a pair to a line")}
      <textarea rows="5" value=${list} onInput=${write} dir="auto"
        placeholder=${t("cat - kissa\n3 + 4 = 7")} autocapitalize="off"
        spellcheck=${false} />
    </label>`;
  const open = (/** @type {File[]} */ [first]) => onFile(first);
  const otherWays = html`
    <div class="buttons">
      <${FileButton} name="list" onFiles=${open}>${t("Open a file")}<//>
      ${children}
    </div>
    <small>${t("Text, CSV, xlsx, Anki text, or an exported deck.")}</small>`;
  return html`
    <section class="card stack" aria-label=${t("Add pairs")}>
      ${file ? html`<b class="grow" dir="auto">${file.name}</b>` : field}
      ${file || list.trim() ? html`<${Reading} ...${props} />` : otherWays}
    </section>`;
}

/** How the server reads the file or the text. @param {Props} props */
function Reading({ list, change, file, onFile }) {
  const [choices, choose] = useState(/** @type {Choices} */ ({}));
  async function load() {
    const body = within(file ?? new File([list], ""), FILE_MEGABYTES);
    const token = activePlayer()?.token;
    return post("lists", { token, name: body.name, ...choices, body });
  }
  const about = [file?.name ?? list, choices];
  const after = file ? 0 : TYPING_MS;
  const { data, latest, problem } = useRead(load, about, { after });
  const reading = problem ? null : latest;
  const count = reading?.pairs.length ?? 0;
  const chooseMore = (/** @type {Choices} */ to) =>
    choose({ ...choices, ...to });
  const close = () => (file ? onFile(null) : change(() => ({ list: "" })));
  function add() {
    if (!data) return;
    change((old) => ({
      rows: withPairs(old, data.pairs),
      title: old.title || data.title,
      languages: (old.languages.some(Boolean) ? old : data).languages,
    }));
    close();
  }
  return html`
    ${!reading && !problem && html`<p role="status">${t("Reading…")}</p>`}
    <${Problem} message=${problem} unasked />
    <button type="button" hidden=${!problem || !Object.keys(choices).length}
      onClick=${() => choose({})}>${t("Undo that choice")}</button>
    ${reading && html`<${Preview} reading=${reading} onChoose=${chooseMore} />`}
    <p class="note" hidden=${!reading || !TEXT.test(file?.name ?? "")}>
      ${t("If letters look wrong, save the file as “CSV UTF-8” or as xlsx.")}
    </p>
    <div class="buttons">
      <button type="button" onClick=${close}>
        ${file ? t("Close the file") : t("Clear the list")}
      </button>
      <button type="button" class="primary" hidden=${!reading}
        disabled=${!data} onClick=${add}>
        ${tn("Add {count} pair", "Add {count} pairs", count)}
      </button>
    </div>`;
}

/** @param {{reading: ListReading, onChoose(choice: Choices): void}} props */
function Preview({ reading, onChoose }) {
  const { pairs, notes, header, separator, separators } = reading;
  const headerSwitch = html`
    <${Switch} label=${t("The first row is a header")} on=${header}
      onChange=${() => onChoose({ header: !header })} />`;
  return html`
    <label class="field" hidden=${separators.length < 2}>
      ${t("Between the two sides")}
      <select value=${separator}
        onChange=${typed((separator) => onChoose({ separator }))}>
        ${separators.map(
          (name) => html`<option value=${name}>${SEPARATORS[name]}</option>`,
        )}
      </select>
    </label>
    ${!pairs.flat().some(isPicture) && headerSwitch}
    <${PairList} pairs=${pairs} own />
    <ul class="skipped" aria-label=${t("Left out")} tabindex="0"
      hidden=${!notes.length}>
      ${notes.map((note) => html`<li>${note}</li>`)}
    </ul>`;
}
