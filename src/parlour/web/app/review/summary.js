// Each player's game in figures, with a way to their costliest turns.
import { GAMES } from "../games.js";
import { capital, counted, html } from "../../ui/html.js";
import { Avatar } from "../../ui/widgets.js";
import { cost, lossUnit, percent, signed } from "./figures.js";

/** @param {{review: Review, go(step: number): void}} props */
export function Summary({ review, go }) {
  const { game, players, turns } = review.report;
  /** @param {string} name @param {string} value */
  const figure = (name, value) => html`
    <div><dt>${name}</dt><dd>${value}</dd></div>`;
  return players.map(({ name, accuracy, luck, ...player }, seat) => html`
    <section class="card stack summary">
      <div class="row">
        <${Avatar} player=${{ name, bot: review.bots[seat] }} seat=${seat} />
        <h2 class="grow">${name}</h2>
        <b>${counted(player.score, GAMES[game].unit)}</b>
      </div>
      ${accuracy !== null && html`
        <dl class="tally">
          ${figure("Accuracy", percent(accuracy))}
          ${figure(
            `${capital(lossUnit(review))} lost`,
            player.points_lost.toFixed(1),
          )}
          ${luck !== null && figure("Luck", signed(luck))}
        </dl>`}
      ${player.costliest.length > 0 && html`
        <ul class="costliest" aria-label="${name}: costliest turns">
          ${player.costliest.map((number) => html`
            <li>
              <button class=${turns[number - 1].verdict}
                onClick=${() => go(number)}>
                Turn ${number}
                <small>−${cost(turns[number - 1].points_lost, review)}</small>
              </button>
            </li>`)}
        </ul>`}
    </section>`);
}
