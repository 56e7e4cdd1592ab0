// Asking before something that cannot be undone.

import { html } from "./html.js";
import { Dialog, Problem } from "./widgets.js";
import { useWrite } from "./write.js";

/**
 * @param {{title: string, yes: string, no: string, onYes(): unknown,
 *   onClose(): void, children: unknown, items?: string[]}} props
 */
export function Confirm(props) {
  const { title, yes, no, onYes, onClose, children, items } = props;
  const { run, busy, problem } = useWrite();
  async function agree() {
    await onYes();
    onClose();
  }
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <p>${children}${/** @type {any} */ (props).text}</p>
      ${
        items &&
        html`
        <ul class="bullets">${items.map((item) => html`<li>${item}</li>`)}</ul>`
      }
      <${Problem} message=${problem} />
      <div class="buttons">
        <button onClick=${onClose}>${no}</button>
        <button class="danger" disabled=${busy} onClick=${() => run(agree)}>
          ${yes}
        </button>
      </div>
    <//>`;
}
