// Making a deck, or changing one.
import { activePlayer, asPlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { SwitchButton, useOwner } from "../../../app/screens/switch.js";
import { codeOf, newId } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { fromHere } from "../../../ui/address.js";
import { html, useMemo, useRef } from "../../../ui/html.js";
import { ask } from "../../../ui/question.js";
import { Problem, submitted, typed } from "../../../ui/widgets.js";
import { t, tn } from "../../../ui/words.js";
import { useWrite } from "../../../ui/write.js";
import * as drafts from "./draft.js";
import { ListForm } from "./list-form.js";
import { NoDeck, useDeck } from "./lookup.js";
import { Pairs } from "./pairs-card.js";
import { useRowWindow } from "./row-window.js";
import { holdUp, placesFor, sending, sendPhotos } from "./uploads.js";

// The languages for which phones commonly have a voice.
const VOICES = /* data */ `ar bg bn ca cs cy da de el en es et fa fi fr ga he hi
  hr hu id is it ja ko lt lv ms nb nl pl pt ro ru sk sl sr sv sw ta th tr uk ur
  vi zh`.split(/\s+/);
const VOICE_LABELS = [t("First cards’ language"), t("Second cards’ language")];
const UNKEPT = t(
  "This browser has no room to keep your changes. Save the deck before you " +
    "close or reload the page.",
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
  const lastDraft = useRef("");
  if (held) lastDraft.current = held.id;
  const found = useDeck(held ? undefined : id, lastDraft.current);
  const unchanged = useMemo(() => drafts.draftOf(found.data), [found.data]);
  if (!held && !(id ? found.data : token)) {
    return html`<${NoDeck} id=${id} ...${id ? found : made} />`;
  }
  return html`
    <${Editor} key=${token} kept=${kept} address=${address}
      draft=${held ?? unchanged} />`;
}

/**
 * @param {{kept: drafts.KeptDraft, address: string, draft: drafts.Draft}} props
 */
function Editor({ kept, address, draft }) {
  const form = useRef(null);
  const { run, busy, problem } = useWrite();
  const { id, deck, title, languages, removed } = draft;
  const writer = useOwner(
    !id && (async ({ token }) => drafts.draftAt(token, address).read()),
    [],
  );
  const rows = drafts.shownRows(draft);
  const view = useRowWindow(rows);
  const isPending = drafts.hasList(draft);
  const canSave = !isPending && !rows.every(drafts.isEmpty);
  const awaited = drafts.awaited(draft);
  const left = awaited.filter(({ id }) => sending.value.includes(id)).length;
  const lacking = lackingRows(rows, awaited);
  const home = deck ? `#decks/${deck}` : "#decks";
  /** @param {drafts.Change} how */
  const change = (how) => kept.change(how, draft);

  /** @param {File[]} files */
  function addPhotos(files) {
    const now = kept.read() ?? draft;
    const { places, added } = placesFor(now, files);
    const room = drafts.roomIn(now);
    if (added.length > room) throw new Error(drafts.noRoom(room));
    view.showAll(drafts.shownRows(now).length);
    change((old) => ({
      rows: [...old.rows, ...added],
      title: old.title || t("My photos"),
    }));
    sendPhotos(kept, files, places);
  }

  async function save() {
    const here = fromHere();
    // So that the number in a refusal is the one beside the pair.
    change((old) => ({
      rows: old.rows.filter(
        (row) =>
          !drafts.isEmpty(row) || old.uploads.some((u) => u.row === row.id),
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
  const putBack = () => change(drafts.putBack);
  function submit() {
    if (lacking.length) view.showLacking(lacking);
    else run(save);
  }
  const action = busy ? t("Saving…") : t("Save the deck");
  const saving = left
    ? tn("{count} photo to go…", "{count} photos to go…", left)
    : action;
  const stuck =
    left > 0 &&
    holdUp.value &&
    t("{cause} The photos will be sent when that passes.", {
      cause: holdUp.value,
    });
  const warning = kept.isUnkept() && UNKEPT;
  const hasBar = canSave || removed.length || left || warning;
  return html`
    <${Page} title=${deck ? t("Change the deck") : t("New deck")} back=${home}>
      ${writer && html`<${SwitchButton} player=${writer} />`}
      <form class="stack editor" ref=${form} onKeyDown=${nextOnEnter}
        onSubmit=${submitted(submit)}>
        <label class="field">
          ${t("Title")}
          <input value=${title} required maxlength=${drafts.LONGEST_TEXT}
            dir="auto" onInput=${typed((title) => change(() => ({ title })))} />
        </label>
        <${ListForm} draft=${draft} kept=${kept} change=${change}
          onAdd=${() => view.showAll(rows.length)} onPhotos=${addPhotos} />
        <${Pairs} draft=${draft} kept=${kept} change=${change} rows=${rows}
          lacking=${lacking} view=${view} />
        <${Languages} value=${languages} change=${change} />
        <button type="button" class="quiet" hidden=${!id} onClick=${drop}>
          ${deck ? t("Undo all my changes") : t("Throw this draft away")}
        </button>
        <p class="note" hidden=${!isPending}>
          ${t("Add or clear the list above, and then save.")}
        </p>
        <div class="saving stack" hidden=${!hasBar}>
          <${Problem} message=${warning} unasked />
          <${Problem} message=${stuck} unasked />
          <${Problem} message=${problem} />
          <div class="buttons">
            <button type="button" hidden=${!removed.length} onClick=${putBack}>
              ${t("Put it back")}
            </button>
            <button class="primary" disabled=${!canSave || busy || left > 0}>
              ${saving}
            </button>
          </div>
        </div>
      </form>
    <//>`;
}

/**
 * Return the rows that cannot be saved as they are.
 * @param {drafts.Row[]} rows @param {drafts.Upload[]} awaited
 */
function lackingRows(rows, awaited) {
  const failed = new Set(
    awaited.filter(({ id }) => !sending.value.includes(id)).map((u) => u.row),
  );
  return rows.filter(
    (row) =>
      failed.has(row.id) ||
      drafts.isLacking(row, 0) ||
      drafts.isLacking(row, 1),
  );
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
  const named = useMemo(() => {
    const names = new Intl.DisplayNames(page, { type: "language" });
    return [...new Set([...VOICES, ...value.filter(Boolean)])]
      .map((tag) => [tag, VOICES.includes(tag) ? `${names.of(tag)}` : tag])
      .sort((a, b) => a[1].localeCompare(b[1]));
  }, [value.join()]);
  const options = named.map(
    ([tag, name]) => html`<option value=${tag}>${name}</option>`,
  );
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
