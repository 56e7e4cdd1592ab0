// A question that an action asks on its way, and waits to have answered.
import { render } from "../vendor/preact.js";
import { html } from "./html.js";
import { Dialog } from "./widgets.js";

/** An error that ends an action, and has nothing to say about it. */
export const cancellation = () => new Error("");

/**
 * Return whether the answer is yes. Closing the question, or leaving the
 * screen, cancels the action that asked.
 * @param {{title: string, text: string, yes: string, no: string}} words
 * @returns {Promise<boolean>}
 */
export function ask({ title, text, yes, no }) {
  const root = document.body.appendChild(document.createElement("div"));
  const asking = new AbortController();
  return new Promise((resolve, reject) => {
    const close = () => reject(cancellation());
    addEventListener("hashchange", close, { signal: asking.signal });
    const question = html`
      <${Dialog} title=${title} onClose=${close}>
        <p>${text}</p>
        <div class="buttons">
          <button onClick=${() => resolve(false)}>${no}</button>
          <button class="primary" onClick=${() => resolve(true)}>${yes}</button>
        </div>
      <//>`;
    render(question, root);
  }).finally(() => {
    asking.abort();
    render(null, root);
    root.remove();
  });
}
