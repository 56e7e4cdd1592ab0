// A question that an action asks on its way, and waits to have answered.
import { render } from "../vendor/preact.js";
import { html } from "./html.js";
import { Dialog, Problem } from "./widgets.js";
import { useWrite } from "./write.js";

/**
 * With `onYes`, the question stays open until that change has been made.
 * @typedef {{title: string, text: string, yes: string, no: string,
 *   items?: string[], onYes?(): unknown}} Question
 */

/** An error that ends an action, and has nothing to say about it. */
export const cancellation = () => new Error("");

/** @param {Question & {answer(isYes: boolean | null): void}} props */
function Asking({ title, text, items, yes, no, onYes, answer }) {
  const { run, busy, problem } = useWrite();
  async function agree() {
    await onYes?.();
    answer(true);
  }
  const list = items?.map((item) => html`<li>${item}</li>`);
  return html`
    <${Dialog} title=${title} onClose=${() => answer(null)}>
      <p>${text}</p>
      ${list && html`<ul class="bullets">${list}</ul>`}
      <${Problem} message=${problem} />
      <div class="buttons">
        <button onClick=${() => answer(false)}>${no}</button>
        <button class=${onYes ? "danger" : "primary"} disabled=${busy}
          onClick=${() => run(agree)}>${yes}</button>
      </div>
    <//>`;
}

/**
 * Return whether the answer is yes, or null if the question was closed, its
 * screen was left or another player took over.
 * @param {Question} question
 */
export const ask = (question) => showQuestion(Asking, question);

/**
 * Do what `ask` does, with a dialog of one's own that is given `answer`.
 * @template Props
 * @param {(props: Props) => unknown} Shown
 * @param {Omit<Props, "answer">} question @returns {Promise<boolean | null>}
 */
export function showQuestion(Shown, question) {
  const root = document.body.appendChild(document.createElement("div"));
  const asking = new AbortController();
  return new Promise((answer) => {
    for (const type of ["hashchange", "playerchange"]) {
      addEventListener(type, () => answer(null), asking);
    }
    render(html`<${Shown} ...${question} answer=${answer} />`, root);
  }).finally(() => {
    asking.abort();
    render(null, root);
    root.remove();
  });
}
