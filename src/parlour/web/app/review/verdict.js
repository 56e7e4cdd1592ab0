// What the coach says of one turn, and the moves that it weighed.
import { html } from "../../ui/html.js";
import { Avatar } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { Facts } from "./facts.js";
import { GRADES, isJudged, prospects } from "./figures.js";
import { useReviewUI } from "./frame.js";

/** @import {Sight} from "./facts.js" */
/** @typedef {Omit<Schemas["Choice"], "move"> & {moves: string[]}} Listed */
/** @typedef {Finding & {moves: string[], points: number}} Judged */

/** The moves before the one that the coach weighed. @param {Judged} _ */
export const soundMoves = ({ moves, start, index }) =>
  moves.slice(0, index - start);

/** The whole turn to draw beside the one made. @param {Judged} turn */
export function betterThan(turn) {
  const { better, verdict, best } = turn;
  if (better.length) return better;
  return verdict === "good" ? [...soundMoves(turn), best[0].move] : [];
}

/**
 * @param {{state: State, title: string, turn: Judged, sight: Sight,
 *   children: unknown}} props
 */
export function Verdict({ state, title, turn, sight, children }) {
  const { Aside, score } = useReviewUI();
  const { moves, points, verdict, reasons, facts, better } = turn;
  const seat = state.view.turn;
  // Where the coach names one of many equal moves, it is no news.
  const weighed = betterThan(turn).length || turn.best.length > 1;
  const scored = points
    ? t("Scored {score}.", { score: score(points) })
    : isJudged(turn) && t("Nothing scored, and no mistake.");
  const sound = soundMoves(turn);
  const judged = moves[sound.length];
  const others = turn.best
    .map((choice, n) => ({
      ...choice,
      moves: n === 0 && better.length ? better : [...sound, choice.move],
    }))
    .filter(({ move }) => move !== judged);
  return html`
    <section class="card stack verdict seat-${seat}"
      aria-label=${t("This turn")}>
      <div class="stack" role="status">
        <div class="row">
          <${Avatar} player=${state.players[seat]} seat=${seat} />
          <div class="grow">
            <div class="spread">
              <h2>${title}</h2>
              <span class="tag grade ${verdict}">${GRADES[verdict]}</span>
            </div>
            <small>${turn.cost || scored}</small>
          </div>
        </div>
        ${!facts.length && reasons.map((text) => html`<p>${text}</p>`)}
        <${Facts} state=${state} facts=${facts} sight=${sight} />
      </div>
      ${children}
      <${Choices} state=${state} choices=${weighed ? others : []} played=${turn}
        heading=${verdict === "best" ? t("Or") : t("Better")} ...${sight} />
      <${Aside} state=${state} />
    </section>`;
}

/**
 * Moves to choose between; the one that is pressed is drawn on the board.
 * @param {{state: State, choices: Listed[], heading: string, played?: Listed,
 *   picked: string[] | null, look: Sight["look"]}} props
 */
export function Choices({ state, choices, heading, played, picked, look }) {
  const { Moves, score } = useReviewUI();
  const isPicked = (/** @type {string[]} */ moves) =>
    String(moves) === String(picked);
  const rows = [
    ...(played ? [{ ...played, value: [], label: t("Played") }] : []),
    ...choices.map((choice, n) => ({
      ...choice,
      value: choice.moves,
      label: n ? t("Or") : heading,
    })),
  ];
  return html`
    <ul class="choices" aria-label=${t("Moves to show on the board")}>
      ${rows.map(({ value, moves, label, points, points_lost, chance }) => html`
        <li>
          <button aria-pressed=${isPicked(value)}
            onClick=${() => look({ picked: isPicked(value) ? null : value })}>
            <small>${label}</small>
            <span class="grow">
              <${Moves} moves=${moves} state=${state} />
            </span>
            ${chance !== null && html`
              <span class="worth">
                <b>${score(points ?? 0)}</b>
                <small>${prospects(points_lost, chance)}</small>
              </span>`}
          </button>
        </li>`)}
    </ul>`;
}
