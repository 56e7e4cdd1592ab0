// Each player's game in figures, with a way to their costliest turns.
import { GAMES } from "../games.js";
import { capital, counted, html } from "../../ui/html.js";
import { Avatar } from "../../ui/widgets.js";

/** @param {{review: Review, go(step: number): void}} props */
export function Summary({ review, go }) {
  const { game, players, turns } = review.report;
  return players.map(({ name, figures, ...player }, seat) => html`
    <section class="card stack summary">
      <div class="row">
        <${Avatar} player=${{ name, bot: review.bots[seat] }} seat=${seat} />
        <h2 class="grow">${name}</h2>
        <b>${counted(player.score, GAMES[game].unit)}</b>
      </div>
      <dl class="tally">
        ${Object.entries(figures).map(([label, value]) => html`
          <div><dt>${label}</dt><dd>${value}</dd></div>`)}
      </dl>
      ${player.costliest.length > 0 && html`
        <ul class="costliest" aria-label="${name}: costliest turns">
          ${player.costliest.map((number) => html`
            <li>
              <button class=${turns[number - 1].verdict}
                onClick=${() => go(number)}>
                Turn ${number}
                <small>${capital(turns[number - 1].verdict)}</small>
              </button>
            </li>`)}
        </ul>`}
    </section>`);
}
