// The small parts that a class's screens share.
import { html, useState } from "../../../ui/html.js";
import { Icon } from "../../../ui/icons.js";
import { Dialog, typed } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { Form } from "../../../ui/write.js";

/** @param {{href: string, title: string, children?: unknown}} props */
export const LinkRow = ({ href, title, children }) => html`
  <li>
    <a class="resume" href=${href}>
      <span class="grow"><b><bdi>${title}</bdi></b>${children}</span>
      <${Icon} name="next" />
    </a>
  </li>`;

/** @param {{value: string, onChange(title: string): void}} props */
export const TitleField = ({ value, onChange }) => html`
  <label class="field">
    ${t("Name of the class")}
    <input value=${value} onInput=${typed(onChange)} maxlength="80" required
      dir="auto" autocomplete="off" />
  </label>`;

/**
 * A button that opens one field in a dialog, and saves what is typed there.
 * @param {{label: string, Field: (props: any) => unknown, initial?: string,
 *   onSave(text: string): Promise<unknown>}} props
 */
export function EditButton({ label, Field, initial = "", onSave }) {
  const [isOpen, setOpen] = useState(false);
  // A tap beside the dialog closes it, and must not lose what was typed.
  const [typing, setTyping] = useState(/** @type {string | null} */ (null));
  async function save() {
    await onSave(typing ?? initial);
    setOpen(false);
    setTyping(null);
  }
  const dialog = html`
    <${Dialog} title=${label} onClose=${() => setOpen(false)}>
      <${Form} onRun=${save} action=${t("Save")}>
        <${Field} value=${typing ?? initial} onChange=${setTyping} />
      <//>
    <//>`;
  return html`
    <button type="button" onClick=${() => setOpen(true)}>${label}</button>
    ${isOpen && dialog}`;
}

/** "ABC-DEF-123". @param {string} code */
export const showPupilCode = (code) => code.replace(/...(?=.)/g, "$&-");
