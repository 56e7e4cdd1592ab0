// A control that calls the server: busy while it waits, and saying why not.
import { reason, useRef, useState } from "./html.js";

/** Return a way to run one action at a time, and how the last one stands. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  // Two taps can come before the control is drawn as busy.
  const running = useRef(false);

  /** @param {() => unknown} action */
  async function run(action) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setProblem("");
    try {
      await action();
    } catch (error) {
      setProblem(reason(error));
    }
    running.current = false;
    setBusy(false);
  }
  return { run, busy, problem };
}
