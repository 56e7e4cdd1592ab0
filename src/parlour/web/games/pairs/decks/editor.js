// Making a deck, or changing one.
import { activePlayer, asPlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { SwitchButton, useOwner } from "../../../app/screens/switch.js";
import { codeOf, newId } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { fromHere } from "../../../ui/address.js";
import { FileButton } from "../../../ui/file-button.js";
import { html, useRef, useState } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { ask } from "../../../ui/question.js";
import { Problem, submitted, typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { useWrite } from "../../../ui/write.js";
import * as drafts from "./draft.js";
import { ListForm } from "./list-form.js";
import { NoDeck, useDeck } from "./lookup.js";
import { PairRow } from "./rows.js";
import { LONGEST_TEXT, sending, sendPhotos } from "./uploads.js";

// The languages for which phones commonly have a voice.
const VOICES = /* data */ `ar bg bn ca cs cy da de el en es et fa fi fr ga he hi
  hr hu id is it ja ko lt lv ms nb nl pl pt ro ru sk sl sr sv sw ta th tr uk ur
  vi zh`.split(/\s+/);
const VOICE_LABELS = [t("First cards’ language"), t("Second cards’ language")];
const PHOTOS = t(
  "Photos are kept small, with no place or time in them. Only you, and " +
    "whoever has a link to this deck or to a game of it, can see them and " +
    "read their descriptions. Taking a photo out, or deleting the deck, " +
    "removes both.",
);
const SAVE_AS_NEW = {
  title: t("Save it as a new deck?"),
  text: t("This deck was changed or deleted elsewhere while you worked on it."),
  yes: t("Save as new"),
  no: t("Not now"),
};

/** @param {{id?: string, rest?: string}} props A deck's id, or a draft's. */
export function EditorPage({ id, rest }) {
  const address = id ? `${id}/edit` : rest ? `new/${rest}` : "new";
  const token = activePlayer()?.token ?? "";
  // Photos and drafts are a player's, so a new deck needs one from the start.
  const made = useRead(
    !id && !token && (() => asPlayer(null, async () => {})),
    [],
  );
  const kept = drafts.draftAt(token, address);
  const held = kept.read();
  // A draft that goes may have been saved in another tab, as a new version.
  const found = useDeck(id, Boolean(held));
  if (!held && !(id ? found.data : token)) {
    return html`<${NoDeck} id=${id} ...${id ? found : made} />`;
  }
  return html`
    <${Editor} key=${token} kept=${kept} address=${address}
      draft=${held ?? drafts.draftOf(found.data)} />`;
}

/**
 * @param {{kept: drafts.KeptDraft, address: string, draft: drafts.Draft}} props
 */
function Editor({ kept, address, draft }) {
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const form = useRef(null);
  const { run, busy, problem } = useWrite();
  const { id, deck, title, languages, list, removed, uploads } = draft;
  const writer = useOwner(
    !id && (async ({ token }) => drafts.draftAt(token, address).read()),
    [],
  );
  const { pairs } = drafts.contentOf(draft);
  const rows = drafts.shownRows(draft);
  const isPending = Boolean(file || list.trim());
  const canSave = !isPending && pairs.length > 0;
  const awaited = drafts.awaited(draft);
  const isSending = awaited.some(({ id }) => sending.value.includes(id));
  const home = deck ? `#decks/${deck}` : "#decks";
  /** @param {drafts.Change} how */
  const change = (how) => kept.change(how, draft);

  /** @param {File[]} files */
  function addPhotos(files) {
    const added = files.map(() => drafts.newRow());
    change((old) => ({
      rows: [...old.rows, ...added],
      title: old.title || t("My photos"),
    }));
    sendPhotos(kept, files, added);
  }

  async function save() {
    const here = fromHere();
    // So that the number in a refusal is the one beside the pair.
    change((old) => ({
      rows: old.rows.filter(
        ({ id, sides }) =>
          !sides.every(drafts.isBlank) || old.uploads.some((u) => u.row === id),
      ),
    }));
    try {
      here.replace(`#decks/${await drafts.save(kept, kept.read() ?? draft)}`);
    } catch (error) {
      if (!["stale", "no_deck"].includes(codeOf(error))) throw error;
      // A screen that has been left must not ask over another.
      if (!form.current || !(await ask(SAVE_AS_NEW))) return;
      change(() => ({ id: newId(), deck: null, unanswered: undefined }));
      await save();
    }
  }

  const drop = () =>
    ask({
      title: t("Throw it away?"),
      text: t("What you have not saved will be lost."),
      yes: t("Throw it away"),
      no: t("Keep it"),
      onYes() {
        change(() => null);
        fromHere().replace(home);
      },
    });
  const addRow = () =>
    change((old) => ({ rows: [...old.rows, drafts.newRow()] }));
  const putBack = () =>
    change((old) => ({ removed: old.removed.slice(0, -1) }));
  // A removal renews the button that adds, which can move under the finger.
  return html`
    <${Page} title=${deck ? t("Change the deck") : t("New deck")} back=${home}>
      ${writer && html`<${SwitchButton} player=${writer} />`}
      <form class="stack editor" ref=${form} onKeyDown=${nextOnEnter}
        onSubmit=${submitted(() => run(save))}>
        <label class="field">
          ${t("Title")}
          <input value=${title} required maxlength=${LONGEST_TEXT} dir="auto"
            onInput=${typed((title) => change(() => ({ title })))} />
        </label>
        <${ListForm} list=${list} change=${change} file=${file}
          onFile=${setFile}>
          <${FileButton} name="photos" accept="image/*" multiple
            onFiles=${addPhotos}>
            <${Icon} name="camera" />${t("Add photos")}
          <//>
        <//>
        <section class="card stack" aria-label=${t("Pairs")}>
          <h2 aria-live="polite">
            ${tn("{count} pair", "{count} pairs", pairs.length)}
          </h2>
          <ol class="rows">
            ${rows.map(
              (row, n) => html`
              <${PairRow} key=${row.id} row=${row} number=${n + 1} kept=${kept}
                uploads=${uploads.filter((u) => u.row === row.id)}
                change=${change} version=${draft.version}
                count=${rows.length} />`,
            )}
          </ol>
          <button type="button" key=${removed.length} onClick=${addRow}>
            <${Icon} name="plus" />${t("Add one pair")}
          </button>
          <p class="note" hidden=${!pairs.flat().some(drafts.isPicture)}>
            ${PHOTOS}
          </p>
        </section>
        <${Languages} value=${languages} change=${change} />
        <button type="button" class="quiet" hidden=${!id} onClick=${drop}>
          ${deck ? t("Undo all my changes") : t("Throw this draft away")}
        </button>
        <p class="note" hidden=${!isPending}>
          ${t("Add or clear the list above, and then save.")}
        </p>
        <div class="saving stack" hidden=${!canSave && !removed.length}>
          <${Problem} message=${problem} />
          <div class="buttons">
            <button type="button" hidden=${!removed.length} onClick=${putBack}>
              ${t("Put it back")}
            </button>
            <button class="primary" disabled=${!canSave || busy || isSending}>
              ${isSending ? t("Sending photos…") : t("Save the deck")}
            </button>
          </div>
        </div>
      </form>
    <//>`;
}

/**
 * Enter goes on to the next field, and saves nothing.
 * @param {KeyboardEvent} event
 */
function nextOnEnter(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing) return;
  if (!(field instanceof HTMLInputElement)) return;
  event.preventDefault();
  const all = [...(field.form?.elements ?? [])].filter((each) =>
    each.matches("input:not([type]), textarea"),
  );
  /** @type {HTMLElement | undefined} */ (all[all.indexOf(field) + 1])?.focus();
}

/**
 * The language in which each side is read aloud.
 * @param {{value: string[], change(how: drafts.Change): void}} props
 */
function Languages({ value, change }) {
  const page = document.documentElement.lang;
  const names = new Intl.DisplayNames(page, { type: "language" });
  const options = [...new Set([...VOICES, ...value.filter(Boolean)])]
    .map((tag) => [tag, VOICES.includes(tag) ? `${names.of(tag)}` : tag])
    .sort((a, b) => a[1].localeCompare(b[1]))
    .map(([tag, name]) => html`<option value=${tag}>${name}</option>`);
  /** @param {number} index */
  const set = (index) =>
    typed((to) =>
      change((old) => ({
        languages: old.languages.map((tag, n) => (n === index ? to : tag)),
      })),
    );
  return html`
    <section class="card stack" aria-label=${t("Reading aloud")}>
      <p>
        <b>${t("Reading aloud")}</b>
        <small>${t("So that each card sounds right.")}</small>
      </p>
      ${VOICE_LABELS.map(
        (label, index) => html`
        <label class="field">
          ${label}
          <select value=${value[index]} onChange=${set(index)}>
            <option value="">${t("The device’s own")}</option>
            ${options}
          </select>
        </label>`,
      )}
    </section>`;
}
