// A player's record at each game: bests, the rating over time, and opponents.
import { get } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html } from "../../ui/html.js";
import { t, tn } from "../../ui/words.js";
import { GAMES } from "../games.js";
import { when } from "./game-list.js";

const CHART = { width: 300, height: 120, labels: 44, margin: 10 };
// The chart spans at least this many rating points, so a wobble looks small.
const LEAST_SPAN = 300;
const COLUMNS = [t("Against"), t("Won"), t("Drew"), t("Lost")];

/** @param {{token: string, me: Schemas["Me"]}} props */
export function Records({ token, me }) {
  const finished = me.tables.find(({ status }) => status === "over")?.at;
  const { data } = useRead(
    () => Promise.all([get("me/records", { token }), get("levels")]),
    [token, finished],
  );
  if (!data) return null;
  const [{ games }, ladders] = data;
  const cards = games
    .filter(({ played }) => played > 0)
    .map(
      (stats) => html`
        <${GameRecord} stats=${stats} ladder=${ladders[stats.game]}
          level=${me.levels[stats.game]} />`,
    );
  const note = t(
    "A game counts towards your record once everyone has moved. Games with " +
      "hints or take-backs do not count, nor do games on your own.",
  );
  return html`<div class="columns">${cards}</div><p class="note">${note}</p>`;
}

/**
 * @param {{stats: Schemas["Stats"], ladder: Schemas["Ladder"],
 *   level: string}} props
 */
function GameRecord({ stats, ladder, level }) {
  const { title, score } = GAMES[stats.game];
  const figures = [
    [t("Rating"), stats.ratings.at(-1)?.rating],
    [t("Won"), t("{won} of {all}", { won: stats.won, all: stats.played })],
    [t("Best game"), score(stats.best_game)],
    [t("Best turn"), score(stats.best_turn)],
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
    <section class="card stack record"
      aria-label=${t("Your record at {title}", { title })}>
      <div class="spread">
        <h2>${title}</h2>
        <small>${t("Level {level} suits you", { level })}</small>
      </div>
      <dl class="tally">${tally}</dl>
      <${Chart} points=${stats.ratings} levels=${ladder.ratings} />
      <table>
        <tr>${COLUMNS.map((name) => html`<th scope="col">${name}</th>`)}</tr>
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
        <text x="0" y=${y(rating)}>${t("Level {level}", { level })}</text>
        <path class="level" d="M${labels} ${y(rating)}H${width}" />`,
    );
  const said = tn(
    "Your rating over {count} game: from {first} to {last}",
    "Your rating over {count} games: from {first} to {last}",
    points.length,
    { first: ratings[0], last: ratings[ratings.length - 1] },
  );
  const date = when(points[0].at);
  return html`
    <figure>
      <svg viewBox="0 0 ${width} ${height}" role="img" aria-label=${said}>
        ${lines}
        <polyline points=${dots.join(" ")} />
        <circle cx=${lastX} cy=${lastY} r="4" />
      </svg>
      <figcaption class="note">
        ${t("Your rating after each game since {date}", { date })}
      </figcaption>
    </figure>`;
}
