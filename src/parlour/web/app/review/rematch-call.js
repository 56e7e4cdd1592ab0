// Telling someone who is deep in a review that the others have started again.
import { getState, statusOf, UNREACHABLE } from "../../net/api.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { Dialog } from "../../ui/widgets.js";
import { ticketsFor } from "../memory.js";
import { goToRematch } from "../rematch.js";
import { identify } from "../tickets.js";

const POLL_MS = 3000;

/** @param {{code: string}} props */
export function RematchCall({ code }) {
  const [rematch, setRematch] = useState("");
  const [seated, setSeated] = useState(true);
  useEffect(() => {
    const token = ticketsFor(code).at(-1)?.token;
    let wanted = Boolean(token);
    /** @param {string | null} next */
    async function announce(next) {
      if (!next) return false;
      // One that is over is history, and no call to the table.
      const { status } = await getState(next, null, true);
      // A rematch leaves out whoever resigned.
      setSeated((await identify(next, token ?? "")).length > 0);
      if (wanted && status !== "over") setRematch(next);
      return true;
    }
    async function poll() {
      if (!wanted) return;
      try {
        const state = await getState(code, token ?? null, true);
        if (await announce(state.rematch)) return;
      } catch (error) {
        if (statusOf(error) !== UNREACHABLE) return;
      }
      setTimeout(poll, POLL_MS);
    }
    poll();
    return () => {
      wanted = false;
    };
  }, [code]);
  if (!rematch) return null;
  const close = () => setRematch("");
  return html`
    <${Dialog} title="A rematch has begun" onClose=${close}>
      <p>
        ${seated && "Your seat is waiting. "}This review stays with your games.
      </p>
      <div class="buttons">
        <button onClick=${close}>Not yet</button>
        <button class="primary" onClick=${() => goToRematch(code, rematch)}>
          ${seated ? "Join" : "See"} the rematch
        </button>
      </div>
    <//>`;
}
