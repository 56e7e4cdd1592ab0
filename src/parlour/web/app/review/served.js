// A review on the server: waiting for it, and then showing it.
import { UNREACHABLE, codeOf, request, statusOf } from "../../net/api.js";
import { PREPARING } from "../../net/preparing.js";
import { Page } from "../screens/frame.js";
import { counted, html, reason, useEffect, useState } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { percent } from "./figures.js";
import { Finished } from "./finished.js";
import { RematchCall } from "./rematch-call.js";

const POLL_MS = 400;

/** @param {ReviewProgress | null} answer */
function doing(answer) {
  if (answer?.preparing) return PREPARING;
  const own = answer?.progress
    ? `Going over the game: ${percent(answer.progress)}.`
    : "The coach is warming up.";
  if (!answer?.ahead) return own;
  const others = counted(answer.ahead, "earlier review");
  return `${own} This review takes turns with ${others}.`;
}

/** @param {{id: string}} props */
export function Served({ id }) {
  const path = `reviews/${id.replace(/\W/g, "")}`;
  const [answer, setAnswer] = useState(
    /** @type {ReviewProgress | null} */ (null),
  );
  const [problem, setProblem] = useState("");
  // The server's code for why it refused. Polling stops until it is cleared.
  const [refusal, setRefusal] = useState(/** @type {string | null} */ (null));

  useEffect(() => {
    let wanted = refusal === null;
    async function poll() {
      if (!wanted) return;
      try {
        const latest = await request(path);
        setAnswer(latest);
        setProblem("");
        if (latest.review) return;
      } catch (error) {
        setProblem(reason(error));
        if (statusOf(error) !== UNREACHABLE) return setRefusal(codeOf(error));
      }
      setTimeout(poll, POLL_MS);
    }
    poll();
    return () => (wanted = false);
  }, [refusal]);

  const failed = refusal === "review_failed";
  async function again() {
    try {
      if (failed) await request(`${path}/retry`, null, {});
      setAnswer(null);
      setProblem("");
      setRefusal(null);
    } catch (error) {
      setProblem(reason(error));
    }
  }

  if (answer?.review) {
    const { table } = answer.review;
    return html`
      <${Finished} path=${path} review=${answer.review} />
      ${table && html`<${RematchCall} code=${table.code} />`}`;
  }
  return html`
    <${Page} title="Review">
      <div class="card stack">
        <${Problem} message=${problem} />
        ${refusal !== null ? html`
          <button onClick=${again}>
            ${failed ? "Try the review again" : "Ask again"}
          </button>` : html`
          <p>${doing(answer)}</p>
          <progress aria-label="Progress of the review"
            value=${answer?.progress ?? 0} />`}
      </div>
    <//>`;
}
