// Asking before something that cannot be undone.
import { useAction } from "./action.js";
import { html } from "./html.js";
import { Dialog, Problem } from "./widgets.js";

/**
 * @param {{title: string, yes: string, no: string, onYes(): unknown,
 *   onClose(): void, children: unknown}} props
 */
export function Confirm({ title, yes, no, onYes, onClose, children }) {
  const { run, busy, problem } = useAction();
  async function agree() {
    await onYes();
    onClose();
  }
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <p>${children}</p>
      <${Problem} message=${problem} />
      <div class="buttons">
        <button onClick=${onClose}>${no}</button>
        <button class="danger" disabled=${busy} onClick=${() => run(agree)}>
          ${yes}
        </button>
      </div>
    <//>`;
}
