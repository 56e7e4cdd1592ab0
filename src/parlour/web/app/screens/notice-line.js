// A line over a game, with what can be done about it.
import { html } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { t } from "../../ui/words.js";

/** @param {{text: string, onClose?(): void, children?: unknown}} props */
export function Line({ text, onClose, children }) {
  const close = html`
    <${IconButton} name="close" label=${t("Dismiss")} onClick=${onClose} />`;
  return html`
    <div class="notice" aria-live="polite">
      <span class="grow">${text}</span>${children}${onClose && close}
    </div>`;
}
