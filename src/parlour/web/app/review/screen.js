// A review to step through. Step 0 is the overview, and the rest are turns.
import { GAMES } from "../games.js";
import { outcome } from "../screens/outcome.js";
import { html, useEffect, useLayoutEffect, useState } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { Dialog } from "../../ui/widgets.js";
import { LinkField } from "../screens/invite.js";
import { ReviewContext, useReviewUI } from "./context.js";
import { TurnBoard, useSight } from "./facts.js";
import { isError, isJudged, stateAt } from "./figures.js";
import { Following, useFollowed } from "./following.js";
import { Frame } from "./frame.js";
import { Graph } from "./graph.js";
import { linkTo, usePlace } from "./place.js";
import { Retry } from "./retry.js";
import { Summary } from "./summary.js";
import { Choices, Verdict, betterThan } from "./verdict.js";

const WITHOUT_WINNER = {
  declined: "Game declined",
  resigned: "Game resigned",
  forfeited: "Nobody wins",
};

/**
 * @typedef {{review: Review, back?: unknown, ask?: AskTurn,
 *   preparing?: boolean, puzzles?: unknown}} ReviewProps
 *   With no server to ask, a turn cannot be tried again.
 */

/** @param {ReviewProps & {ui: ReviewUI}} props */
export const ReviewScreen = ({ ui, ...props }) => html`
  <${ReviewContext.Provider} value=${ui}><${Steps} ...${props} /><//>`;

/** @param {ReviewProps} props */
function Steps({ review, back, ask, preparing, puzzles }) {
  const { game, turns, method, position } = review.report;
  const { Position, Aside, analysisLink } = useReviewUI();
  const place = usePlace(turns.length);
  const { step, trying, go } = place;
  const [sight, look] = useSight(step);
  const [linking, setLinking] = useState(false);
  const [followed, follow] = useFollowed(review);
  const turn = step ? turns[step - 1] : null;
  const state = stateAt(review, turn?.start ?? review.history.length);
  const title = `${GAMES[game].title} review`;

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
      const isChord = altKey || ctrlKey || metaKey;
      const taken = trying || linking || isChord || defaultPrevented;
      if (to === undefined || taken) return;
      event.preventDefault();
      go(to);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [step, trying, linking]);

  if (trying && turn && ask) {
    return html`
      <${Retry} review=${review} turn=${turn} ask=${ask} preparing=${preparing}
        onClose=${place.stopTrying} />`;
  }

  const unjudged = turns.filter((each) => !isJudged(each)).length;
  const slip = turns
    .slice(step)
    .find((each) => isError(each) && followed.includes(each.seat));
  const retriable = ask && turn && isError(turn);
  const analysis = ask && (turn || position) && analysisLink?.(state);
  const buttons = turns.length > 0 && html`
    <div class="buttons">
      ${retriable && html`
        <button key="retry" class="primary" onClick=${place.startTrying}>
          Try again
        </button>`}
      <button key="onward" class=${turn ? "" : "primary"}
        onClick=${() => go(slip?.number ?? (turn ? 0 : 1))}>
        ${turn
          ? slip ? "Next mistake" : "Overview"
          : slip ? "First mistake" : "First turn"}
      </button>
      ${turn && analysis && html`
        <a class="button" href=${analysis} onClick=${place.keep}>Analyse</a>`}
      ${turn && ask && html`
        <button key="link" onClick=${() => setLinking(true)}>Link</button>`}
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
    stage = html`
      <${TurnBoard} state=${state} made=${made} better=${betterThan(turn)}
        facts=${turn.facts} sight=${sight} />`;
    card = html`
      <${Verdict} state=${state} finding=${turn} moves=${turn.moves}
        sight=${sight} look=${look}
        title=${state.players[turn.seat].name} points=${turn.points}>
        ${buttons}
      <//>`;
  } else {
    const choices = position?.best.map((c) => ({ ...c, moves: [c.move] }));
    const advised = sight.picked ?? choices?.[0].moves ?? [];
    const mover = state.players[state.view.turn].name;
    let heading = "Not finished";
    if (state.winners.length) heading = outcome(state);
    else if (review.ending) heading = WITHOUT_WINNER[review.ending];
    else if (position) {
      heading = `${review.table ? "Stopped with " : ""}${mover} to move`;
    }
    stage = html`<${Position} state=${state} made=${[]} better=${advised} />`;
    card = html`
      <section class="card stack" aria-label="Overview">
        <div class="spread">
          <h2>${heading}</h2>
          ${buttons}
        </div>
        ${turns.some(isError) && html`
          <${Following} review=${review} seats=${followed}
            onChange=${follow} />`}
        ${review.warnings.map((text) => html`<p class="note">${text}</p>`)}
        ${position && html`
          <${Choices} state=${state} choices=${choices}
            heading=${review.ending ? `Best for ${mover}` : "Best"}
            picked=${advised}
            pick=${(/** @type {string[]} */ picked) => look({ picked })} />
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
      ${puzzles}
      <p class="note method">${method}</p>
      ${linking && html`
        <${Dialog} title="Link to turn ${step}"
          onClose=${() => setLinking(false)}>
          <p>Anyone who has this link can see the review.</p>
          <${LinkField} link=${linkTo(step)} />
        <//>`}
    <//>`;
}
