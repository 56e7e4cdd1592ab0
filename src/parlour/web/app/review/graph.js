// The lead and the chance of winning, turn by turn. It is also a slider.
import { html } from "../../ui/html.js";
import { useSize } from "../../ui/size.js";
import { isEarly } from "../../ui/taps.js";
import { t } from "../../ui/words.js";
import { isError, isJudged, percent } from "./figures.js";

// Keeps lines and dots clear of a strip's edges.
const INSET_PX = 6;

/**
 * @typedef {object} Series
 * @property {string} title
 * @property {[number, number][][]} lines Each seat's turns and values.
 * @property {number} low
 * @property {number} high
 * @property {(value: number) => string} say
 */

/** @param {Review} review @returns {Series} */
function leads({ report: { turns, players }, views }) {
  const scores = [views[0].scores, ...turns.map((turn) => turn.scores)];
  const alone = players.length === 1;
  /** @type {Series["lines"]} */
  const lines = players.map((_, seat) =>
    scores.map((all, number) => {
      const others = all.filter((_, other) => other !== seat);
      return [number, all[seat] - Math.max(0, ...others)];
    }),
  );
  const high = Math.max(1, ...lines.flat().map(([, lead]) => Math.abs(lead)));
  const say = (/** @type {number} */ lead) => `${alone ? "" : "+"}${lead}`;
  const title = alone ? t("Score") : t("Lead");
  return { title, lines, low: alone ? 0 : -high, high, say };
}

/** @param {Review} review @returns {Series} */
function chances({ report }) {
  // With turns that are not judged, the last one known could be long stale.
  const turns = report.turns.every(isJudged) ? report.turns : [];
  const { players } = report;
  // A chance is the mover's own; only one rival's can be told from it.
  /** @type {Series["lines"]} */
  const lines = players.map((_, seat) =>
    turns.flatMap(({ number, seat: mover, chance }) => {
      if (chance === null || (mover !== seat && players.length > 2)) return [];
      return [[number, mover === seat ? chance : 1 - chance]];
    }),
  );
  const title = t("Chance of winning");
  return { title, lines, low: 0, high: 1, say: percent };
}

/**
 * Say who is on top after a turn.
 * @param {Series} series @param {number} number @param {Review} review
 */
function reading({ lines, say }, number, { report }) {
  const now = lines.map(
    (line) => line.filter(([turn]) => turn <= number).at(-1)?.[1] ?? 0,
  );
  const top = Math.max(...now);
  const leaders = now.filter((value) => say(value) === say(top));
  if (leaders.length > 1) return t("level");
  return `${report.players[now.indexOf(top)].name} ${say(top)}`;
}

/** @param {{review: Review, step: number, go(step: number): void}} props */
export function Graph({ review, step, go }) {
  const last = review.report.turns.length;
  const shown = [leads(review), chances(review)]
    .filter(({ lines }) => lines.flat().length)
    .map((series) => ({ series, now: reading(series, step || last, review) }));

  /** @param {PointerEvent} event */
  function point(event) {
    if (event.buttons !== 1 || isEarly(event)) return;
    const graph = /** @type {HTMLElement} */ (event.currentTarget);
    const { x, width } = graph.getBoundingClientRect();
    const share = (event.clientX - x - INSET_PX) / (width - 2 * INSET_PX);
    go(Math.max(1, Math.round(share * last)));
  }

  /** The other keys work anywhere. @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const change = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!change) return;
    event.preventDefault();
    go(step + change);
  }

  const said = [
    step ? t("Turn {number}", { number: step }) : t("Overview"),
    ...shown.map(({ series, now }) => `${series.title}: ${now}`),
  ];
  return html`
    <div class="graph ${shown.length > 1 ? "" : "single"}" role="slider"
      tabindex="0" aria-label=${t("Turn")} data-control aria-valuemin="0"
      aria-valuemax=${last} aria-valuenow=${step}
      aria-valuetext=${said.join(". ")}
      onPointerDown=${point} onPointerMove=${point} onKeyDown=${onKeyDown}>
      ${shown.map(({ series, now }, n) => html`
        <p class="spread"><span>${series.title}</span><b>${now}</b></p>
        <${Strip} series=${series} step=${step} last=${last}
          errors=${n ? [] : review.report.turns.filter(isError)} />`)}
    </div>`;
}

/**
 * @param {{series: Series, step: number, last: number,
 *   errors: ReviewedTurn[]}} props
 */
function Strip({ series: { lines, low, high }, step, last, errors }) {
  const { ref, width, height } = useSize();
  const x = (/** @type {number} */ turn) =>
    INSET_PX + (turn / last) * (width - 2 * INSET_PX);
  const y = (/** @type {number} */ value) =>
    INSET_PX + ((high - value) / (high - low)) * (height - 2 * INSET_PX);
  const path = (/** @type {[number, number][]} */ line) =>
    line.map(([turn, value]) => `${x(turn)},${y(value)}`).join(" ");
  // Two players mirror each other, so one line does, with a side for each.
  const duel = lines.length === 2;
  const level = y((low + high) / 2);
  const area = `${x(lines.flat()[0][0])},${level} ${path(lines[0])}
    ${x(last)},${level}`;
  const sides = [`0 0 ${width} ${level}`, `0 ${level} ${width} ${level}`];
  return html`
    <div class="strip" ref=${ref}>
      ${width > 0 && html`
        <svg aria-hidden="true">
          <line class="level" x2=${width} y1=${level} y2=${level} />
          ${lines.map((line, seat) => duel ? html`
            <svg class="seat-${seat}" viewBox=${sides[seat]} y=${seat * level}
              width=${width} height=${level}>
              <polygon points=${area} /><polyline points=${path(lines[0])} />
            </svg>` : html`
            <polyline class="seat-${seat}" points=${path(line)} />`)}
          ${step > 0 && html`
            <line class="cursor" x1=${x(step)} x2=${x(step)} y2=${height} />`}
          ${errors.map(({ number, seat, verdict }) => html`
            <circle class=${verdict} r="3.5" cx=${x(number)}
              cy=${y(lines[duel ? 0 : seat][number][1])} />`)}
        </svg>`}
    </div>`;
}
