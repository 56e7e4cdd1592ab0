// The form that takes a typed list or a file, and shows how it was read.
import { mayPass } from "../../../net/answer.js";
import {
  counted,
  html,
  reason,
  useEffect,
  useState,
} from "../../../ui/html.js";
import { Problem, Switch, typed } from "../../../ui/widgets.js";
import { post } from "./calls.js";
import { checkSize, Picker } from "./pickers.js";
import { PairList } from "./sides.js";

const TYPING_MS = 400;
const RETRY_MS = 2000;
const FILE_MEGABYTES = 30;
/** @type {Record<string, string>} */
const SEPARATORS = {
  tab: "A tab, as from a spreadsheet",
  semicolon: "A semicolon",
  equals: "An equals sign",
  dash: "A dash",
  comma: "A comma",
  colon: "A colon",
  hyphen: "A hyphen",
  line: "A new line: two lines make a pair",
  none: "Nothing: both cards are alike",
};

/**
 * Have the server read a file or some text, whenever that or a choice changes.
 * @param {File | string} source @param {Record<string, string>} choices
 */
function useReading(source, choices) {
  const [got, setGot] = useState({
    source,
    choices: {},
    reading: /** @type {ListReading | null} */ (null),
    problem: "",
  });
  useEffect(() => {
    if (!source) return;
    const isText = typeof source === "string";
    const file = isText ? new File([source], "") : source;
    const query = new URLSearchParams({ name: file.name, ...choices });
    let wanted = true;
    async function ask() {
      if (!wanted) return;
      let [reading, problem] = [null, ""];
      try {
        checkSize(file, FILE_MEGABYTES);
        reading = await post(`lists?${query}`, file);
      } catch (error) {
        problem = `${isText ? "" : `${file.name}: `}${reason(error)}`;
        if (isText && mayPass(error)) setTimeout(ask, RETRY_MS);
      }
      if (wanted) setGot({ source, choices, reading, problem });
    }
    setTimeout(ask, isText ? TYPING_MS : 0);
    return () => {
      wanted = false;
    };
  }, [source, choices]);
  const isFresh = got.source === source && got.choices === choices;
  return source ? { ...got, isFresh } : { reading: null, problem: "", isFresh };
}

/**
 * @param {{list: string, file: File | null, onList(text: string): void,
 *   onFile(file: File | null): void, onAdd(reading: ListReading): void,
 *   children: unknown}} props The children are other ways to add pairs.
 */
export function ListForm({ list, file, onList, onFile, onAdd, children }) {
  const [choices, choose] = useState(
    /** @type {Record<string, string>} */ ({}),
  );
  const source = file ?? (list.trim() && list);
  const { reading, problem, isFresh } = useReading(source, choices);
  useEffect(() => choose({}), [file, !source]);
  const drop = () => (file ? onFile(null) : onList(""));
  const chooseMore = (/** @type {{}} */ to) => choose({ ...choices, ...to });
  const hasChoices = Object.keys(choices).length > 0;
  return html`
    <section class="card stack" aria-label="Add pairs">
      ${
        file
          ? html`<b class="grow" dir="auto">${file.name}</b>`
          : html`
        <label class="field">
          Type or paste a list, a pair to a line
          <textarea rows="5" value=${list} onInput=${typed(onList)} dir="auto"
            placeholder=${"cat - kissa\n3 + 4 = 7"} autocapitalize="off"
            spellcheck=${false} />
        </label>`
      }
      ${
        !source &&
        html`
        <div class="buttons">
          <${Picker} name="list" onFiles=${(/** @type {File[]} */ [first]) =>
            onFile(first)}>Open a file<//>
          ${children}
        </div>
        <p class="note">Text, CSV, xlsx, Anki text, or an exported deck.</p>`
      }
      ${source && !reading && !problem && html`<p role="status">Reading…</p>`}
      <${Problem} message=${problem} unasked />
      ${
        problem &&
        hasChoices &&
        html`
        <button type="button" onClick=${() => choose({})}>
          Undo that choice
        </button>`
      }
      ${
        reading &&
        html`
        <${Preview} reading=${reading} onChoose=${chooseMore} />`
      }
      ${
        reading &&
        /\.(csv|txt|tsv)$/i.test(file?.name ?? "") &&
        html`
        <p class="note">
          If letters look wrong, save the file as “CSV UTF-8” or as xlsx.
        </p>`
      }
      ${
        source &&
        html`
        <div class="buttons">
          <button type="button" onClick=${drop}>
            ${file ? "Close the file" : "Clear the list"}
          </button>
          ${
            reading &&
            html`
            <button type="button" class="primary" disabled=${!isFresh}
              onClick=${() => onAdd(reading)}>
              Add ${counted(reading.pairs.length, "pair")}
            </button>`
          }
        </div>`
      }
    </section>`;
}

/** @param {{reading: ListReading, onChoose(choice: object): void}} props */
function Preview({ reading, onChoose }) {
  const { pairs, notes, header, separator, separators } = reading;
  const hasPictures = pairs.flat().some((side) => typeof side !== "string");
  return html`
    ${
      separators.length > 1 &&
      html`
      <label class="field">
        Between the two sides
        <select value=${separator}
          onChange=${typed((separator) => onChoose({ separator }))}>
          ${separators.map(
            (name) => html`
            <option value=${name}>${SEPARATORS[name]}</option>`,
          )}
        </select>
      </label>`
    }
    ${
      !hasPictures &&
      html`
      <${Switch} label="The first row is a header" on=${header}
        onChange=${() => onChoose({ header: `${!header}` })} />`
    }
    <${PairList} pairs=${pairs} own />
    ${
      notes.length > 0 &&
      html`
      <ul class="skipped" aria-label="Left out" tabindex="0">
        ${notes.map((note) => html`<li>${note}</li>`)}
      </ul>`
    }`;
}
