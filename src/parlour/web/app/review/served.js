// A review on the server: waiting for it, and then showing it.

import { codeOf, get, mayPass, post, statusOf } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { PREPARING } from "../../net/preparing.js";
import { useRead } from "../../net/read.js";
import { html, reason } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { Action } from "../../ui/write.js";
import { activePlayer, entryToken, mayMake } from "../players.js";
import { HomeLink, Page, Unreachable } from "../screens/frame.js";
import { LinkField } from "../screens/invite.js";
import { loadParts } from "./attempt.js";
import { percent } from "./figures.js";
import { ReviewContext } from "./frame.js";
import { RematchCall } from "./rematch-call.js";
import { Retry } from "./retry.js";
import { ReviewScreen } from "./screen.js";

const POLL_MS = 400;

/** @param {Schemas["ReviewProgress"]} [answer] */
function doing(answer) {
  if (answer?.preparing) return PREPARING;
  const own = answer?.progress
    ? t("Going over the game: {share}.", { share: percent(answer.progress) })
    : t("The coach is warming up.");
  if (!answer?.ahead) return own;
  return `${own} ${tn(
    "This review takes turns with {count} earlier review.",
    "This review takes turns with {count} earlier reviews.",
    answer.ahead,
  )}`;
}

/** @param {string} id @param {string | null} [token] */
async function load(id, token) {
  try {
    const answer = await get("reviews/{id}", { id, token });
    const game = answer.review?.report.game;
    return { answer, ui: game && (await loadParts(game)) };
  } catch (error) {
    // Asking again is of no use until someone restarts the review.
    if (codeOf(error) === "review_failed") return { failure: reason(error) };
    throw error;
  }
}

/** @param {{id: string}} props */
export function Served({ id }) {
  const token = entryToken();
  const { data, error, problem, reload } = useRead(
    () => load(id, token),
    [id, token],
    { every: POLL_MS, until: ({ ui, failure }) => ui || failure },
  );
  const { answer, ui, failure } = data ?? {};

  if (error && statusOf(error) === null) return html`<${Unreachable} />`;
  if (answer?.review) {
    const { table } = answer.review;
    const to = `#${table?.code ?? ""}`;
    const back = html`<${HomeLink} to=${to} name=${t("Back to the table")} />`;
    return html`
      <${ReviewContext.Provider} value=${ui}>
        <${ReviewScreen} review=${answer.review} back=${back}
          served=${{ id, Retry, LinkField: HAS_SERVER && LinkField }}>
          ${table && mayMake() && html`<${PuzzleOffer} id=${id} />`}
        <//>
      <//>
      ${table && html`<${RematchCall} code=${table.code} />`}`;
  }

  // Whatever comes of asking, the next reading says how the review stands.
  const restart = () =>
    post("reviews/{id}/retry", { id, token }).then(reload, reload);
  const again = html`
    <${Action} onRun=${failure ? restart : reload}>
      ${failure ? t("Try the review again") : t("Ask again")}
    <//>`;
  const progress = html`
    <p>${doing(answer)}</p>
    <progress aria-label=${t("Progress of the review")}
      value=${answer?.progress ?? 0} />`;
  return html`
    <${Page} title=${t("Review")}>
      <div class="card stack">
        <${Problem} message=${problem || failure} />
        ${failure || (error && !mayPass(error)) ? again : progress}
      </div>
    <//>`;
}

/**
 * Lead to the puzzles that a review made of the active player's mistakes. A
 * review is of use without them, so a failure goes unsaid.
 * @param {{id: string}} props
 */
function PuzzleOffer({ id }) {
  const token = activePlayer()?.token;
  const load = () => get("me/puzzles/reviews/{id}", { id, token });
  const first = useRead(token ? load : null, [id, token]).data?.unsolved[0];
  if (!first) return null;
  return html`
    <button onClick=${() => location.assign(`#puzzle/${first}`)}>
      ${t("Your clear mistakes, as puzzles")}
    </button>`;
}
