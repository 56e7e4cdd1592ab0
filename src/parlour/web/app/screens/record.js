// A player's record at one game: bests, the rating over time, and opponents.
import { counted, html } from "../../ui/html.js";
import { GAMES } from "../games.js";
import { when } from "./game-row.js";

const CHART = { width: 300, height: 120, labels: 44, margin: 10 };
// The chart spans at least this many rating points, so a wobble looks small.
const LEAST_SPAN = 300;

/**
 * @param {{stats: Schemas["Stats"], ladder: Schemas["Ladder"],
 *   level: string}} props
 */
export function GameRecord({ stats, ladder, level }) {
  const { title, unit } = GAMES[stats.game];
  const figures = [
    ["Rating", stats.ratings.at(-1)?.rating],
    ["Won", `${stats.won} of ${stats.played}`],
    ["Best game", counted(stats.best_game, unit)],
    ["Best turn", counted(stats.best_turn, unit)],
  ];
  const tally = figures.map(
    ([name, figure]) => html`<div><dt>${name}</dt><dd>${figure}</dd></div>`,
  );
  const opponents = stats.opponents.map(
    ({ name, won, drawn, lost }) => html`
      <tr>
        <th scope="row">${name}</th>
        <td>${won}</td><td>${drawn}</td><td>${lost}</td>
      </tr>`,
  );
  return html`
    <section class="card stack record" aria-label="Your record at ${title}">
      <div class="spread">
        <h2>${title}</h2>
        <small>Level ${level} suits you</small>
      </div>
      <dl class="figures">${tally}</dl>
      <${Chart} points=${stats.ratings} levels=${ladder.ratings} />
      <table>
        <tr>
          <th scope="col">Against</th><th scope="col">Won</th>
          <th scope="col">Drew</th><th scope="col">Lost</th>
        </tr>
        ${opponents}
      </table>
    </section>`;
}

/**
 * The rating after each game, against the levels' fixed ones.
 * @param {{points: Schemas["Rated"][], levels: Record<string, number>}} props
 */
function Chart({ points, levels }) {
  const { width, height, labels, margin } = CHART;
  const ratings = points.map(({ rating }) => rating);
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const span = Math.max(LEAST_SPAN, most - least);
  const top = (least + most + span) / 2;
  const y = (/** @type {number} */ rating) =>
    margin + ((top - rating) / span) * (height - 2 * margin);
  const step = (width - labels - margin) / Math.max(1, points.length - 1);
  const dots = ratings.map((rating, n) => [labels + n * step, y(rating)]);
  const [lastX, lastY] = dots[dots.length - 1];
  const lines = Object.entries(levels)
    .filter(([, rating]) => top - span <= rating && rating <= top)
    .map(
      ([level, rating]) => html`
        <text x="0" y=${y(rating)}>Level ${level}</text>
        <path class="level" d="M${labels} ${y(rating)}H${width}" />`,
    );
  const said =
    `Your rating over ${counted(points.length, "game")}: ` +
    `from ${ratings[0]} to ${ratings.at(-1)}`;
  return html`
    <figure>
      <svg viewBox="0 0 ${width} ${height}" role="img" aria-label=${said}>
        ${lines}
        <polyline points=${dots.join(" ")} />
        <circle cx=${lastX} cy=${lastY} r="4" />
      </svg>
      <figcaption class="note">
        Your rating after each game since ${when(points[0].at)}
      </figcaption>
    </figure>`;
}
