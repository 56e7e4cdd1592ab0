// The one way by which a control changes something on the server.
import { fromHere } from "./address.js";
import { html, reason, useRef, useState } from "./html.js";
import { Problem } from "./widgets.js";

/** @typedef {(here: import("./address.js").Here) => unknown} Change */

/**
 * Return a way to run one change at a time, and how the last one stands. A
 * change that is not harmless to repeat is sent by the client's `postOnce`.
 */
export function useWrite() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  // Two taps can come before the control is drawn as busy.
  const running = useRef(false);

  /** @param {Change} change */
  async function run(change) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setProblem("");
    try {
      await change(fromHere());
    } catch (error) {
      setProblem(reason(error));
    }
    running.current = false;
    setBusy(false);
  }
  return { run, busy, problem };
}

/**
 * A button that makes a change, and says why if it cannot.
 * @param {{onRun: Change, disabled?: boolean}} props
 */
export function Action({ onRun, disabled, ...rest }) {
  const { run, busy, problem } = useWrite();
  return html`
    <button type="button" disabled=${busy || disabled} aria-busy=${busy}
      onClick=${() => run(onRun)} ...${rest} />
    <${Problem} message=${problem} />`;
}

/**
 * A form that makes a change, by a last button with the label `action`.
 * @param {{onRun: Change, action: string, class?: string, disabled?: boolean,
 *   children: unknown}} props
 */
export function Form({ onRun, action, disabled, children, ...rest }) {
  const { run, busy, problem } = useWrite();
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    run(onRun);
  }
  return html`
    <form class="stack" onSubmit=${submit} ...${rest}>
      ${children}
      <${Problem} message=${problem} />
      <button class="primary" disabled=${busy || disabled}
        aria-busy=${busy}>${action}</button>
    </form>`;
}
