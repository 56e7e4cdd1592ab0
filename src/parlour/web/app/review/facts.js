// The coach's facts: choosing one to see on the board, and playing it out.
import { html, useEffect, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { useReviewUI } from "./frame.js";

const STEP_MS = 1800;
// A longer list would push the buttons out of sight.
const FIRST_FEW = 2;

/**
 * What the board shows of a turn: a fact, a step of what that leads to, or
 * moves picked from the list, where no moves stand for those played.
 */
const FIRST_SIGHT = {
  fact: 0,
  step: /** @type {number | null} */ (null),
  // Whether the next step follows by itself.
  running: false,
  picked: /** @type {string[] | null} */ (null),
};

/** @typedef {ReturnType<typeof useSight>} Sight */

/**
 * Return what is in sight, and a way to `look` at something else.
 * @param {unknown} subject The sight starts afresh whenever this changes.
 */
export function useSight(subject) {
  const [kept, keep] = useState({ subject, changes: {} });
  /** @param {Partial<typeof FIRST_SIGHT>} changes */
  const look = (changes) => keep({ subject, changes });
  return {
    ...FIRST_SIGHT,
    ...(kept.subject === subject && kept.changes),
    look,
  };
}

/**
 * Draw a turn, with whatever is in sight.
 * @param {{state: State, made: Step[], better: string[], facts: Fact[],
 *   sight: Sight}} props
 */
export function TurnBoard({ state, made, better, facts, sight }) {
  const { Position } = useReviewUI();
  const fact = facts[sight.fact];
  const { picked, step } = sight;
  if (step === null) {
    return html`
      <${Position} state=${state} made=${picked?.length ? [] : made}
        better=${picked ?? better} fact=${picked ? undefined : fact} />`;
  }
  const { turn, scores } = state.view;
  const steps = fact.shows.slice(0, step + 1).map(({ move, own }) => ({
    move,
    seat: own ? turn : (turn + 1) % scores.length,
  }));
  const isLast = steps.length === fact.shows.length;
  return html`
    <${Position} state=${state} made=${steps} better=${[]} playedOut
      fact=${isLast ? fact : undefined} />`;
}

/** @param {{state: State, facts: Fact[], sight: Sight}} props */
export function Facts({ state, facts, sight }) {
  const { FactPicture } = useReviewUI();
  const [unfolded, unfold] = useState(/** @type {Fact[] | null} */ (null));
  const { fact: chosen, step, running, picked, look } = sight;
  useEffect(() => {
    if (!running || step === null) return;
    if (step + 1 >= facts[chosen].shows.length) return;
    const onward = () => look({ fact: chosen, step: step + 1, running });
    const timer = setTimeout(onward, STEP_MS);
    return () => clearTimeout(timer);
  }, [chosen, step, running]);
  if (!facts.length) return null;

  /** @param {Fact} fact @param {number} n */
  function row(fact, n) {
    const isPlayedOut = n === chosen && step !== null;
    const start = { fact: n, step: 0, running: true };
    const steps = fact.shows.map(
      ({ text }, place) => html`
        <li>
          <button aria-pressed=${place === step}
            ref=${place === step ? bringIntoView : null}
            onClick=${() => look({ fact: n, step: place })}>${text}</button>
        </li>`,
    );
    const list = html`<ol class="steps" aria-live="polite">${steps}</ol>`;
    const showMe = html`
      <button class="show-me"
        onClick=${() => look(isPlayedOut ? { fact: n } : start)}>
        ${isPlayedOut ? t("Stop showing") : t("Show me")}
      </button>`;
    return html`
      <li>
        <button class="fact" aria-pressed=${n === chosen && !picked}
          onClick=${() => look({ fact: n })}>
          <span>
            ${fact.text} <${FactPicture} fact=${fact} state=${state} />
          </span>
        </button>
        ${steps.length > 0 && showMe}
        ${isPlayedOut && list}
      </li>`;
  }

  const isFolded = facts.length > FIRST_FEW + 1 && unfolded !== facts;
  const rows = facts.slice(0, isFolded ? FIRST_FEW : Infinity).map(row);
  const count = facts.length - FIRST_FEW;
  const more = html`
    <li>
      <button class="fact" onClick=${() => unfold(facts)}>
        <b>${t("{count} more like this", { count })}</b>
      </button>
    </li>`;
  return html`
    <ul class="facts" aria-label=${t("Why")}>${rows}${isFolded && more}</ul>`;
}

/** @param {HTMLElement | null} element */
const bringIntoView = (element) =>
  element?.scrollIntoView({ block: "nearest" });
