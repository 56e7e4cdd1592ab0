// A game as a whole: how it stands, and each player's figures.
import { html } from "../../ui/html.js";
import { Avatar, typed } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { whoWon } from "../names.js";
import { GRADES, isError, isJudged } from "./figures.js";
import { useReviewUI } from "./frame.js";
import { Choices } from "./verdict.js";

/** @typedef {ReturnType<typeof import("./place.js").usePlace>} Place */

const WITHOUT_WINNER = {
  declined: t("Game declined"),
  resigned: t("Game resigned"),
  forfeited: t("Nobody wins"),
};

/** @param {Review} review @param {string | null} name The mover's. */
function heading({ report, ending, table }, name) {
  const { players, winners, turns, position } = report;
  if (winners.length && players.length === 1) {
    return tn("Done in {count} turn", "Done in {count} turns", turns.length);
  }
  if (winners.length) return whoWon(winners.map((seat) => players[seat].name));
  if (ending) return WITHOUT_WINNER[ending];
  if (!position) return t("Not finished");
  if (table) return t("Stopped with {name} to move", { name });
  return t("{name} to move", { name });
}

/**
 * @param {{review: Review, state: State, advised: string[], buttons: unknown,
 *   look: unknown, place: Place, children: unknown}} props
 *   The children come after the advice on an unfinished game.
 */
export function Overview(props) {
  const { review, state, advised, buttons, look, place } = props;
  const { turns, position } = review.report;
  const { Aside } = useReviewUI();
  const { name } = state.players[state.view.turn];
  const judged = turns.filter(isJudged).length;
  const unjudged = tn(
    "{judged} of {count} turn had its hand and tiles entered. The rest are " +
      "not judged.",
    "{judged} of {count} turns had their hand and tiles entered. The rest " +
      "are not judged.",
    turns.length,
    { judged },
  );
  const notes = review.warnings.concat(judged < turns.length ? unjudged : []);
  const advice = html`
    <${Choices} state=${state} picked=${advised} look=${look}
      choices=${position?.best.map((best) => ({ ...best, moves: [best.move] }))}
      heading=${review.ending ? t("Best for {name}", { name }) : t("Best")} />
    <${Aside} state=${state} />
    ${props.children}`;
  const isFollowed = turns.some(isError) && state.players.length > 1;
  return html`
    <section class="card stack" aria-label=${t("Overview")}>
      <div class="spread"><h2>${heading(review, name)}</h2>${buttons}</div>
      ${isFollowed && html`<${Following} review=${review} place=${place} />`}
      ${notes.map((text) => html`<p class="note">${text}</p>`)}
      ${position && advice}
    </section>`;
}

/** The seats of the people, or all if none played. @param {Review} review */
export function peopleIn({ bots }) {
  const people = [...bots.keys()].filter((seat) => !bots[seat]);
  return people.length ? people : [...bots.keys()];
}

/**
 * Choose whose mistakes to step through.
 * @param {{review: Review, place: Place}} props
 */
function Following({ review, place: { followed, follow } }) {
  const { players } = review.report;
  const people = peopleIn(review);
  const areSome = people.length > 1 && people.length < players.length;
  const choose = typed((seats) => follow(seats.split(",").map(Number)));
  return html`
    <label class="following-seats spread">
      ${t("Mistakes of")}
      <select value=${String(followed)} onChange=${choose}>
        <option value=${String([...players.keys()])}>${t("Everyone")}</option>
        ${areSome && html`<option value=${`${people}`}>${t("The people")}<//>`}
        ${players.map(({ name }, n) => html`<option value=${n}>${name}<//>`)}
      </select>
    </label>`;
}

/**
 * One player's game in figures, with a way to their costliest turns.
 * @param {{review: Review, seat: number, go(step: number): void}} props
 */
export function Summary({ review: { report, bots }, seat, go }) {
  const { name, figures, score, costliest } = report.players[seat];
  const tally = Object.entries(figures).map(
    ([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`,
  );
  const turns = costliest.map((number) => {
    const { verdict } = report.turns[number - 1];
    return html`
      <li>
        <button class=${verdict} onClick=${() => go(number)}>
          ${t("Turn {number}", { number })}<small>${GRADES[verdict]}</small>
        </button>
      </li>`;
  });
  return html`
    <section class="card stack summary">
      <div class="row">
        <${Avatar} player=${{ name, bot: bots[seat] }} seat=${seat} />
        <h2 class="grow">${name}</h2>
        <b>${useReviewUI().score(score)}</b>
      </div>
      <dl class="tally">${tally}</dl>
      <ul class="costliest"
        aria-label=${t("{name}: costliest turns", { name })}>${turns}</ul>
    </section>`;
}
