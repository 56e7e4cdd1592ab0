// Making a deck, or changing one.
import { asPlayer } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { codeOf, NOT_FOUND, statusOf } from "../../../net/api.js";
import { fromHere } from "../../../ui/address.js";
import { Confirm } from "../../../ui/confirm.js";
import { counted, html, listed, reason, useState } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { Problem, submitted, typed } from "../../../ui/widgets.js";
import { useWrite } from "../../../ui/write.js";
import { get, post } from "./calls.js";
import {
  draftOf,
  inFull,
  isBlank,
  NEW,
  storeDraft,
  storedDraft,
  withPairs,
} from "./draft.js";
import { ListForm } from "./list-form.js";
import { Picker, sendPhoto } from "./pickers.js";
import { Row } from "./rows.js";

// The languages for which phones commonly have a voice.
const VOICES = (
  "ar bg bn ca cs cy da de el en es et fa fi fr ga he hi hr hu id is it ja " +
  "ko lt lv ms nb nl pl pt ro ru sk sl sr sv sw ta th tr uk ur vi zh"
).split(" ");
const VOICE_LABELS = ["First cards’ language", "Second cards’ language"];
const LONGEST_TITLE = 80;
const PHOTOS =
  "Photos are kept small, with no place or time in them. Only you, and " +
  "whoever has a link to this deck or to a game of it, can see them and " +
  "read their descriptions. Taking a photo out, or deleting the deck, " +
  "removes both.";

/** @typedef {import("./draft.js").Draft} Draft */

/** Return the screen for a deck's id, or for NEW. @param {string} id */
export async function openEditor(id) {
  // Photos and drafts are a player's, so there must be one from the start.
  await asPlayer(null, () => get("me"));
  try {
    const saved = draftOf(id === NEW ? null : await get(`decks/${id}`));
    return html`<${Editor} id=${id} saved=${saved} />`;
  } catch (error) {
    if (statusOf(error) !== NOT_FOUND) throw error;
    return html`<${Page} title="No such deck"><p>${reason(error)}</p><//>`;
  }
}

/** @param {{id: string, saved: Draft}} props */
function Editor({ id, saved }) {
  const [draft, setDraft] = useState(storedDraft(id) ?? saved);
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const [sending, setSending] = useState("");
  const [asking, setAsking] = useState("");
  const [removed, setRemoved] = useState(
    /** @type {{pair: DeckSide[], at: number}[]} */ ([]),
  );
  const photos = useWrite();
  const { run, busy, problem } = useWrite();
  const { title, pairs, languages, list } = draft;
  const filled = pairs.filter((pair) => !pair.every(isBlank));
  const isPending = Boolean(file || list.trim());
  const canSave = !isPending && filled.length > 0;
  const hasPhotos = pairs.flat().some((side) => typeof side !== "string");

  /** @param {(old: Draft) => Partial<Draft>} how */
  const change = (how) =>
    setDraft((old) => {
      const next = { ...old, ...how(old) };
      storeDraft(id, next);
      return next;
    });

  /** @param {ListReading} reading */
  function add(reading) {
    change((old) => ({
      ...withPairs(old, reading.pairs),
      title: old.title || reading.title,
      languages: old.languages.some(Boolean)
        ? old.languages
        : reading.languages,
      list: file ? old.list : "",
    }));
    setFile(null);
  }

  /** @param {File[]} files */
  async function addPhotos(files) {
    const faults = [];
    for (const [index, each] of files.entries()) {
      setSending(`Sending photo ${index + 1} of ${files.length}…`);
      try {
        const side = await sendPhoto(each);
        change((old) => ({
          ...withPairs(old, [[side, ""]]),
          title: old.title || "My photos",
        }));
      } catch (error) {
        faults.push({ name: each.name, why: reason(error) });
      }
    }
    const [first, ...others] = faults;
    const names = listed(others.map(({ name }) => name));
    if (others.length) throw new Error(`${first.why} Also left out: ${names}.`);
    if (first) throw new Error(first.why);
  }

  /** @param {string} to The address to go on to. */
  function leave(to, here = fromHere()) {
    storeDraft(id);
    here.replace(to);
  }

  /** @param {boolean} isNew */
  async function save(isNew) {
    // So that the number in a refusal is the one beside the pair.
    change(() => ({ pairs: filled }));
    const { title, languages, version } = draft;
    const deck = { title, languages, pairs: filled.map(inFull) };
    const body = isNew ? deck : { ...deck, version };
    const here = fromHere();
    try {
      const answer = await post(isNew ? "decks" : `decks/${id}`, body);
      leave(`#decks/${answer.id}`, here);
    } catch (error) {
      if (isNew || !["stale", "no_deck"].includes(codeOf(error))) throw error;
      setAsking("copy");
    }
  }

  /** @param {DeckSide[]} pair @param {number} at */
  function row(pair, at) {
    // Rows can move while a photo is on its way, so find this one again.
    /** @param {number} index @param {DeckSide} side */
    const setSide = (index, side) =>
      change((old) => {
        const now = old.pairs.includes(pair) ? old.pairs.indexOf(pair) : at;
        const changed = old.pairs[now]?.map((s, n) => (n === index ? side : s));
        return { pairs: old.pairs.map((p, n) => (n === now ? changed : p)) };
      });
    function remove() {
      if (!pair.every(isBlank)) setRemoved([...removed, { pair, at }]);
      change((old) => ({ pairs: old.pairs.filter((other) => other !== pair) }));
    }
    return html`
      <${Row} pair=${pair} number=${at + 1} count=${pairs.length}
        onSide=${setSide} onRemove=${remove} />`;
  }

  function putBack() {
    const { pair, at } = removed[removed.length - 1];
    setRemoved(removed.slice(0, -1));
    change(({ pairs }) => ({
      pairs: [...pairs.slice(0, at), pair, ...pairs.slice(at)],
    }));
  }

  const addRow = () => change((old) => ({ pairs: [...old.pairs, ["", ""]] }));
  const home = id === NEW ? "#decks" : `#decks/${id}`;
  return html`
    <${Page} title=${id === NEW ? "New deck" : "Change the deck"} back=${home}>
      <form class="stack editor" onKeyDown=${nextOnEnter}
        onSubmit=${submitted(() => run(() => save(id === NEW)))}>
        <label class="field">
          Title
          <input value=${title} required maxlength=${LONGEST_TITLE} dir="auto"
            onInput=${typed((title) => change(() => ({ title })))} />
        </label>
        <${ListForm} list=${list} file=${file} onFile=${setFile} onAdd=${add}
          onList=${(/** @type {string} */ list) => change(() => ({ list }))}>
          <${Picker} name="photos" accept="image/*" multiple
            disabled=${photos.busy}
            onFiles=${(/** @type {File[]} */ files) =>
              photos.run(() => addPhotos(files))}>
            <${Icon} name="camera" />Add photos
          <//>
        <//>
        ${photos.busy && html`<p role="status">${sending}</p>`}
        <${Problem} message=${photos.problem} />
        <section class="card stack" aria-label="Pairs">
          <h2 aria-live="polite">${counted(filled.length, "pair")}</h2>
          ${hasPhotos && html`<p class="note">${PHOTOS}</p>`}
          ${pairs.length > 0 && html`<ol class="rows">${pairs.map(row)}</ol>`}
          <button type="button" onClick=${addRow}>
            <${Icon} name="plus" />Add one pair
          </button>
        </section>
        <${Languages} value=${languages}
          onChange=${(/** @type {string[]} */ languages) =>
            change(() => ({ languages }))} />
        ${
          storedDraft(id) &&
          html`
          <button type="button" class="quiet"
            onClick=${() => setAsking("drop")}>
            ${id === NEW ? "Throw this draft away" : "Undo all my changes"}
          </button>`
        }
        ${
          isPending &&
          html`
          <p class="note">Add or clear the list above, and then save.</p>`
        }
        ${
          (canSave || removed.length > 0) &&
          html`
          <div class="saving stack">
            <${Problem} message=${problem} />
            <div class="buttons">
              ${
                removed.length > 0 &&
                html`
                <button type="button" onClick=${putBack}>Put it back</button>`
              }
              <button class="primary"
                disabled=${!canSave || busy || photos.busy}>
                Save the deck
              </button>
            </div>
          </div>`
        }
      </form>
      ${
        asking === "drop" &&
        html`
        <${Confirm} title="Throw it away?" yes="Throw it away" no="Keep it"
          onYes=${() => leave(home)} onClose=${() => setAsking("")}>
          What you have not saved will be lost.
        <//>`
      }
      ${
        asking === "copy" &&
        html`
        <${Confirm} title="Save it as a new deck?" yes="Save as new"
          no="Not now" onYes=${() => save(true)}
          onClose=${() => setAsking("")}>
          This deck was changed or deleted elsewhere while you worked on it.
        <//>`
      }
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
 * @param {{value: string[], onChange(tags: string[]): void}} props
 */
function Languages({ value, onChange }) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const options = [...new Set([...VOICES, ...value.filter(Boolean)])]
    .map((tag) => ({
      tag,
      name: VOICES.includes(tag) ? `${names.of(tag)}` : tag,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  /** @param {number} index */
  const change = (index) =>
    typed((to) => onChange(value.map((old, n) => (n === index ? to : old))));
  return html`
    <section class="card stack" aria-label="Reading aloud">
      <p><b>Reading aloud</b><small>So that each card sounds right.</small></p>
      ${VOICE_LABELS.map(
        (label, index) => html`
        <label class="field">
          ${label}
          <select value=${value[index]} onChange=${change(index)}>
            <option value="">The device’s own</option>
            ${options.map(
              ({ tag, name }) => html`
              <option value=${tag}>${name}</option>`,
            )}
          </select>
        </label>`,
      )}
    </section>`;
}
