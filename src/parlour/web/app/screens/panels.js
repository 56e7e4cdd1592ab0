// The scores, and the log of moves.
import { GAMES } from "../games.js";
import { classes, counted, html } from "../../ui/html.js";
import { Avatar } from "../../ui/widgets.js";
import { noticeText } from "./seats.js";

/** Put a move into words. @param {Step} step @param {State} state */
export const sentence = (step, state) =>
  `${state.players[step.seat].name} ${GAMES[state.game].describe(step, state)}`;

/** @param {{state: State, connected: number[]}} props */
export function Scores({ state, connected }) {
  const { view, players, status } = state;
  const { unit, solo } = GAMES[state.game];
  const last = view.history.at(-1);
  return html`
    <ul class=${classes({ scores: true, crowded: players.length > 2 })}
      aria-label="Scores">
      ${players.map((player, seat) => {
        const toMove = status === "playing" && seat === view.turn;
        const away = !player.bot && !connected.includes(seat);
        const gain = last?.seat === seat ? last.points : 0;
        return html`
          <li class=${classes({ [`seat-${seat}`]: true, toMove, away })}>
            <${Avatar} player=${player} seat=${seat} />
            <span class="who">
              <b>${player.name}</b>
              ${players.length === 1 && html`<small>${solo?.(state)}</small>`}
              ${!player.bot && html`
                <small class="presence">${away ? "away" : "here"}</small>`}
            </span>
            <span class="score" aria-hidden="true">${view.scores[seat]}</span>
            <span class="unseen">${counted(view.scores[seat], unit)}</span>
            ${gain > 0 && html`
              <span class="gain" key=${view.history.length} aria-hidden="true">
                +${gain}
              </span>`}
          </li>`;
      })}
    </ul>`;
}

/** @param {{state: State}} props */
export function Log({ state }) {
  const { picture } = GAMES[state.game];
  const steps = state.view.history.map((step, number) => html`
    <li key=${number} class="seat-${step.seat}">
      <span class="unseen">${sentence(step, state)}</span>
      <span class="entry" aria-hidden="true">
        <b>${state.players[step.seat].name}</b>
        <span class="grow">${picture(step)}</span>
        ${step.points > 0 && html`<b>+${step.points}</b>`}
      </span>
    </li>`);
  return html`
    <section class="log">
      <h2 class="label">Moves</h2>
      ${state.notices.map((n) => html`<p class="note">${noticeText(n)}</p>`)}
      ${steps.length
        ? html`<ol tabindex="0" aria-label="Moves, newest first">
            ${steps.reverse()}</ol>`
        : html`<p class="note">None yet.</p>`}
    </section>`;
}
