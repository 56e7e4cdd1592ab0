// A review to step through. Step 0 is the overview, and the rest are turns.
import { html, useEffect, useLayoutEffect, useState } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { Dialog } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { TurnBoard, useSight } from "./facts.js";
import { isError, stateAt } from "./figures.js";
import { Frame, useReviewUI } from "./frame.js";
import { Graph } from "./graph.js";
import { Overview, peopleIn, Summary } from "./overview.js";
import { linkTo, usePlace } from "./place.js";
import { betterThan, Verdict } from "./verdict.js";

/**
 * @param {{review: Review, back?: unknown, children?: unknown,
 *   served?: {id: string, Retry: unknown, LinkField: unknown}}} props
 *   What needs a server is handed in, so that an exported review lacks it.
 */
export function ReviewScreen({ review, back, served, children }) {
  const { turns, players, method, position } = review.report;
  const { title, Position, analysisLink } = useReviewUI();
  const last = turns.length;
  // At first a computer's mistakes are left out.
  const place = usePlace(last, peopleIn(review));
  const { step, trying, followed, go } = place;
  const sight = useSight(step);
  const [linking, setLinking] = useState(false);
  const turn = step ? turns[step - 1] : null;
  const state = stateAt(review, turn?.start ?? review.history.length);

  useEffect(() => void Object.assign(document, { title }), []);
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const { key, altKey, ctrlKey, metaKey, defaultPrevented } = event;
      const arrows = { ArrowLeft: step - 1, ArrowRight: step + 1 };
      const to = { ...arrows, Home: 0, End: last }[key];
      const isChord = altKey || ctrlKey || metaKey;
      const taken = trying || linking || isChord || defaultPrevented;
      if (to === undefined || taken) return;
      event.preventDefault();
      go(to);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [step, trying, linking]);

  if (trying && turn && served) {
    return html`
      <${served.Retry} id=${served.id} review=${review} turn=${turn}
        onClose=${place.stopTrying} />`;
  }

  const slip = turns
    .slice(step)
    .find((each) => isError(each) && followed.includes(each.seat));
  const href = served && (turn || position) && analysisLink?.(state);
  const analyse = html`
    <a class="button" href=${href} onClick=${() => place.keep()}>
      ${turn ? t("Analyse") : t("Analyse this position")}
    </a>`;

  let stage, card;
  if (turn) {
    const retry = html`
      <button key="retry" class="primary" onClick=${place.startTrying}>
        ${t("Try again")}
      </button>`;
    const link = html`
      <button key="link" onClick=${() => setLinking(true)}>${t("Link")}<//>`;
    stage = html`
      <${TurnBoard} state=${state} better=${betterThan(turn)} sight=${sight}
        made=${review.history.slice(turn.start, turn.end)}
        facts=${turn.facts} />`;
    card = html`
      <${Verdict} state=${state} turn=${turn} sight=${sight}
        title=${players[turn.seat].name}>
        <div class="buttons">
          ${served && isError(turn) && retry}
          <button key="onward" onClick=${() => go(slip?.number ?? 0)}>
            ${slip ? t("Next mistake") : t("Overview")}
          </button>
          ${href && analyse}${served?.LinkField && link}
        </div>
      <//>`;
  } else {
    const advised = sight.picked ?? (position ? [position.best[0].move] : []);
    const first = html`
      <button class="primary" onClick=${() => go(slip?.number ?? 1)}>
        ${slip ? t("First mistake") : t("First turn")}
      </button>`;
    stage = html`<${Position} state=${state} made=${[]} better=${advised} />`;
    card = html`
      <${Overview} review=${review} state=${state} advised=${advised}
        look=${sight.look} place=${place}
        buttons=${last > 0 && html`<div class="buttons">${first}</div>`}>
        ${href && analyse}
      <//>`;
  }
  const timeline = html`
    <nav class="timeline" aria-label=${t("Turns")}>
      <${IconButton} name="back" label=${t("Previous turn")}
        aria-disabled=${!step} onClick=${() => go(step - 1)} />
      <${Graph} review=${review} step=${step} go=${go} />
      <${IconButton} name="next" label=${t("Next turn")}
        aria-disabled=${step === last} onClick=${() => go(step + 1)} />
    </nav>`;
  const summaries = players.map(
    (_, seat) => html`<${Summary} review=${review} seat=${seat} go=${go} />`,
  );
  const dialog = html`
    <${Dialog} title=${t("Link to turn {step}", { step })}
      onClose=${() => setLinking(false)}>
      <p>${t("Anyone who has this link can see the review.")}</p>
      <${served?.LinkField} link=${linkTo(step)} />
    <//>`;
  return html`
    <${Frame} title=${turn ? t("Turn {step} of {last}", { step, last }) : title}
      back=${back} seat=${state.view.turn} stage=${stage}
      foot=${last > 0 && timeline}>
      ${card}${summaries}${children}
      <p class="note method">${method}</p>
      ${linking && dialog}
    <//>`;
}
