// The one hook by which a control changes something on the server.
import { fromHere } from "./address.js";
import { reason, useRef, useState } from "./html.js";

/**
 * Return a way to run one change at a time, and how the last one stands. A
 * change that is not harmless to repeat is sent by the client's `postOnce`.
 */
export function useWrite() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  // Two taps can come before the control is drawn as busy.
  const running = useRef(false);

  /** @param {(here: import("./address.js").Here) => unknown} change */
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
