// The controls that every screen is built from.
import { html, useId, useLayoutEffect, useRef } from "./html.js";
import { Icon, IconButton } from "./icons.js";
import { isDark, setDark } from "./theme.js";
import { t } from "./words.js";

const CONFETTI = 36;

/**
 * A modal sheet, which Escape or a tap outside closes.
 * @param {{title: string, onClose(): void, children: unknown}} props
 */
export function Dialog({ title, onClose, children }) {
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  // One that the screen has taken away must not close whatever replaced it.
  const closed = () => ref.current && onClose();
  return html`
    <dialog ref=${ref} aria-label=${title} onClose=${closed}
      onClick=${(/** @type {Event} */ event) =>
        event.target === ref.current && onClose()}>
      <div class="sheet stack" tabindex="-1" autofocus>
        <header class="spread">
          <h2>${title}</h2>
          <${IconButton} name="close" label=${t("Close")} onClick=${onClose} />
        </header>
        ${children}
      </div>
    </dialog>`;
}

/**
 * One choice from a few, side by side.
 * @template T
 * @param {{legend: string, value: T, onChange(value: T): void,
 *   options: {value: T, label: string, about?: string}[]}} props
 */
export function Choice({ legend, options, value, onChange }) {
  const group = useId();
  const about = options.find((option) => option.value === value)?.about;
  return html`
    <fieldset>
      <legend>${legend}</legend>
      <div class="choice">
        ${options.map((option) => html`
          <label>
            <input type="radio" name=${group} checked=${option.value === value}
              onChange=${() => onChange(option.value)} />
            <span>${option.label}</span>
          </label>`)}
      </div>
      ${about && html`<p class="note">${about}</p>`}
    </fieldset>`;
}

/** @param {{label: string, on: boolean, onChange(on: boolean): void}} props */
export const Switch = ({ label, on, onChange }) => html`
  <label class="switch spread">
    ${label}
    <input type="checkbox" role="switch" checked=${on}
      onChange=${() => onChange(!on)} />
  </label>`;

export const ThemeButton = () => html`
  <${IconButton} name="moon" label=${t("Switch light and dark")}
    onClick=${() => setDark(!isDark())} />`;

/** Make a handler of a field's text. @param {(text: string) => void} use */
export const typed = (use) => (/** @type {Event} */ event) =>
  use(/** @type {HTMLInputElement} */ (event.target).value);

/** Make a handler of a form. @param {() => void} use */
export const submitted = (use) => (/** @type {Event} */ event) => {
  event.preventDefault();
  use();
};

/** @param {{label: string, value: string, onChange(to: string): void}} props */
export const NameField = ({ label, value, onChange }) => html`
  <label class="field">
    ${label}
    <input value=${value} onInput=${typed(onChange)} maxlength="24" required
      autocomplete="nickname" autocapitalize="words" />
  </label>`;

/**
 * What went wrong. It comes into view, unless nobody asked for anything.
 * @param {{message: string, unasked?: boolean}} props
 */
export function Problem({ message, unasked }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (!unasked) ref.current?.scrollIntoView({ block: "nearest" });
  }, [message]);
  if (!message) return null;
  return html`<p class="problem" role="alert" ref=${ref}>${message}</p>`;
}

/** Shows that an answer is awaited. On a site, the first can take minutes. */
export const Awaiting = () => html`<progress aria-label=${t("Loading")} />`;

/** @param {{player: Player, seat: number}} props */
export const Avatar = ({ player, seat }) => html`
  <span class="avatar ${player.name ? `seat-${seat}` : "free"}"
    aria-hidden="true">
    ${player.bot
      ? html`<${Icon} name="bot" />`
      : [...(player.name ?? " ")][0].toUpperCase()}
  </span>`;

export const Confetti = () => html`
  <div class="confetti" aria-hidden="true">
    ${Array.from({ length: CONFETTI }, (_, n) => html`
      <i class="seat-${n % 8}" style=${{
        "--angle": `${n * 137.5}deg`,
        "--reach": `${10 + ((n * n * 7) % 37)}vmin`,
      }} />`)}
  </div>`;
