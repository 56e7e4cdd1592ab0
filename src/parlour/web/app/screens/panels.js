// The scores, and a move in words.
import { GAMES } from "../games.js";
import { classes, counted, html } from "../../ui/html.js";
import { Avatar } from "../../ui/widgets.js";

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
