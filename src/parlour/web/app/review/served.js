// A review on the server: waiting for it, and then showing it.
import { UNREACHABLE, request, statusOf } from "../../net/api.js";
import { GAMES } from "../games.js";
import { Page, Unreachable } from "../screens/frame.js";
import { counted, html, reason, useEffect, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { loadStyles } from "../../ui/styles.js";
import { Problem } from "../../ui/widgets.js";
import { percent } from "./figures.js";
import { ReviewScreen } from "./screen.js";

const POLL_MS = 400;

/** Return a review's screen, once its styles have come. */
export async function openReview(id = "") {
  await loadStyles(["app/review/review.css"]);
  return html`<${Served} path="reviews/${id.replace(/\W/g, "") || "none"}" />`;
}

/** @param {{path: string}} props */
function Served({ path }) {
  const [{ ahead, progress, review }, setAnswer] = useState({
    ahead: 0,
    progress: 0,
    review: /** @type {Review | null} */ (null),
  });
  const [problem, setProblem] = useState("");
  const [refused, setRefused] = useState(false);

  useEffect(() => {
    let wanted = !refused;
    async function poll() {
      if (!wanted) return;
      try {
        const answer = await request(path);
        setAnswer(answer);
        setProblem("");
        if (answer.review) return;
      } catch (error) {
        setProblem(reason(error));
        if (statusOf(error) !== UNREACHABLE) return setRefused(true);
      }
      setTimeout(poll, POLL_MS);
    }
    poll();
    return () => (wanted = false);
  }, [refused]);

  if (review) return html`<${Finished} path=${path} review=${review} />`;
  let doing = "The coach is warming up.";
  if (ahead) doing = `Waiting behind ${counted(ahead, "other review")}.`;
  else if (progress) doing = `Going over the game: ${percent(progress)}.`;
  return html`
    <${Page} title="Review">
      <div class="card stack">
        <${Problem} message=${problem} />
        ${refused ? html`
          <button onClick=${() => setRefused(false)}>Ask again</button>` : html`
          <p>${doing}</p>
          <progress aria-label="Progress of the review" value=${progress} />`}
      </div>
    <//>`;
}

/**
 * Show a review, once its game's own parts have come.
 * @param {{path: string, review: Review}} props
 */
function Finished({ path, review }) {
  const [ui, setUI] = useState(/** @type {ReviewUI | null} */ (null));
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    const { game } = review.report;
    const styled = loadStyles([`games/${game}/review.css`]);
    Promise.all([GAMES[game].loadReview(), styled]).then(
      ([parts]) => setUI(parts),
      () => setFailed(true),
    );
  }, []);
  if (failed) return html`<${Unreachable} />`;
  if (!ui) return html`<${Page} title="Review" />`;

  /** @type {AskTurn} */
  const ask = (turn, route, body) =>
    request(`${path}/turns/${turn}/${route}`, null, body);
  const label = review.table ? "Back to the table" : "Home";
  const back = html`
    <a class="round" href="#${review.table?.code ?? ""}" aria-label=${label}
      title=${label}><${Icon} name="back" /></a>`;
  return html`
    <${ReviewScreen} review=${review} ui=${ui} back=${back} ask=${ask} />`;
}
