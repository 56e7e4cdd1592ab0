// A review to step through. Step 0 is the overview, and the rest are turns.
import { GAMES } from "../games.js";
import { outcome } from "../screens/outcome.js";
import { html, useEffect, useLayoutEffect, useState } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { ReviewContext, useReviewUI } from "./context.js";
import { isError, isJudged, stateAt } from "./figures.js";
import { Frame } from "./frame.js";
import { Graph } from "./graph.js";
import { Retry } from "./retry.js";
import { Summary } from "./summary.js";
import { Choices, TurnBoard, Verdict } from "./verdict.js";

const KEEP_PLACE_MS = 300;

/**
 * @typedef {{review: Review, back?: unknown, ask?: AskTurn,
 *   preparing?: boolean}} ReviewProps
 *   With no server to ask, a turn cannot be tried again.
 */

/** @param {ReviewProps & {ui: ReviewUI}} props */
export const ReviewScreen = ({ ui, ...props }) => html`
  <${ReviewContext.Provider} value=${ui}><${Steps} ...${props} /><//>`;

/** @param {ReviewProps} props */
function Steps({ review, back, ask, preparing }) {
  const { game, turns, method, position } = review.report;
  const { Position, Aside, analysisLink } = useReviewUI();
  // The history keeps the place, for a reload or Back from another screen.
  const [step, setStep] = useState(
    Math.min(history.state?.step ?? 0, turns.length),
  );
  const [picked, pick] = useState(/** @type {string | null} */ (null));
  const [trying, setTrying] = useState(false);
  const turn = step ? turns[step - 1] : null;
  const state = stateAt(review, turn?.start ?? review.history.length);
  const title = `${GAMES[game].title} review`;

  /** @param {number} to */
  function go(to) {
    setStep(Math.max(0, Math.min(turns.length, to)));
    pick(null);
  }

  useEffect(() => {
    // Safari limits how often this is done, and a drag along the graph is fast.
    const keep = () => history.replaceState({ step }, "");
    const timer = setTimeout(keep, KEEP_PLACE_MS);
    return () => clearTimeout(timer);
  }, [step]);
  useEffect(() => void (document.title = title), []);
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const { key, altKey, ctrlKey, metaKey, defaultPrevented } = event;
      const to = {
        ArrowLeft: step - 1,
        ArrowRight: step + 1,
        Home: 0,
        End: turns.length,
      }[key];
      const taken = trying || altKey || ctrlKey || metaKey || defaultPrevented;
      if (to === undefined || taken) return;
      event.preventDefault();
      go(to);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [step, trying]);

  if (trying && turn) {
    return html`
      <${Retry} review=${review} turn=${turn} ask=${ask} preparing=${preparing}
        onClose=${() => setTrying(false)} />`;
  }

  const unjudged = turns.filter((each) => !isJudged(each)).length;
  const slip = turns.slice(step).find(isError);
  const retriable = ask && turn && isError(turn);
  const analysis = ask && (turn || position) && analysisLink?.(state);
  const buttons = turns.length > 0 && html`
    <div class="buttons">
      ${retriable && html`
        <button key="retry" class="primary" onClick=${() => setTrying(true)}>
          Try again
        </button>`}
      <button key="onward" class=${turn ? "" : "primary"}
        onClick=${() => go(slip?.number ?? (turn ? 0 : 1))}>
        ${turn
          ? slip ? "Next mistake" : "Overview"
          : slip ? "First mistake" : "First turn"}
      </button>
      ${turn && analysis && html`
        <a class="button" href=${analysis}>Analyse</a>`}
    </div>`;
  const foot = turns.length > 0 && html`
    <nav class="timeline" aria-label="Turns">
      <${IconButton} name="back" label="Previous turn" aria-disabled=${!step}
        onClick=${() => go(step - 1)} />
      <${Graph} review=${review} step=${step} go=${go} />
      <${IconButton} name="next" label="Next turn"
        aria-disabled=${step === turns.length} onClick=${() => go(step + 1)} />
    </nav>`;

  let stage, card;
  if (turn) {
    const made = review.history.slice(turn.start, turn.end);
    const shown = { state, finding: turn, picked };
    stage = html`<${TurnBoard} ...${shown} made=${made} />`;
    card = html`
      <${Verdict} ...${shown} review=${review} pick=${pick} moves=${turn.moves}
        title=${state.players[turn.seat].name} points=${turn.points}>
        ${buttons}
      <//>`;
  } else {
    const advised = picked ?? position?.best[0].move ?? null;
    const mover = state.players[state.view.turn].name;
    stage = html`<${Position} state=${state} made=${[]} better=${advised} />`;
    card = html`
      <section class="card stack" aria-label="Overview">
        <div class="spread">
          <h2>${position ? `${mover} to move` : outcome(state)}</h2>
          ${buttons}
        </div>
        ${review.warnings.map((text) => html`<p class="note">${text}</p>`)}
        ${position && html`
          <${Choices} state=${state} choices=${position.best} heading="Best"
            picked=${advised} pick=${pick} />
          <${Aside} state=${state} />
          ${analysis && html`
            <a class="button" href=${analysis}>Analyse this position</a>`}`}
        ${unjudged > 0 && html`
          <p class="note">
            ${`${turns.length - unjudged} of ${turns.length} turns had their ` +
            "hand and tiles entered. The rest are not judged."}
          </p>`}
      </section>`;
  }
  return html`
    <${Frame} title=${turn ? `Turn ${step} of ${turns.length}` : title}
      back=${back} seat=${state.view.turn} stage=${stage} foot=${foot}>
      ${card}
      <${Summary} review=${review} go=${go} />
      <p class="note method">${method}</p>
    <//>`;
}
