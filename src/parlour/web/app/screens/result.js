// The end of a game: who won, the review, the record and the rematch.
import { GAMES } from "../games.js";
import { addTicket, ticketsFor } from "../memory.js";
import { call } from "../../net/api.js";
import { counted, html, reason, useEffect, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { Avatar, Confetti, Dialog, Problem } from "../../ui/widgets.js";
import { outcome, whyEnded } from "./outcome.js";

/**
 * @param {{state: State, tickets: Ticket[], open: boolean,
 *   onClose(): void}} props
 */
export function Result({ state, tickets, open, onClose }) {
  const { code, view, players, winners, rematch } = state;
  const [problem, setProblem] = useState("");
  const [alreadyRematched] = useState(Boolean(rematch));

  /** @param {string} next */
  function moveTo(next) {
    if (!ticketsFor(next).length) tickets.forEach((t) => addTicket(next, t));
    location.hash = next;
  }

  // A screen that only watches has nobody at it to press a button.
  useEffect(() => {
    const watching = !tickets.some((ticket) => ticket.name);
    if (rematch && watching && !alreadyRematched) moveTo(rematch);
  }, [rematch]);

  const again = () =>
    call(code, "rematch", tickets.at(-1)?.token, {}).then(
      (answer) => moveTo(answer.code),
      (error) => setProblem(reason(error)),
    );
  const review = () =>
    call(code, "review", tickets.at(-1)?.token, {}).then(
      ({ id }) => (location.hash = `review/${id}`),
      (error) => setProblem(reason(error)),
    );
  const why = whyEnded(state);
  const unfinished = players.length === 1 && state.ending === "move_limit";
  const honour = winners.length > 1 ? "Draw" : "Winner";
  const ranked = [...players.keys()].sort(
    (a, b) => view.scores[b] - view.scores[a],
  );
  return (
    open &&
    html`
    <${Dialog} title=${outcome(state)} onClose=${onClose}>
      ${!unfinished && html`
        <div class="felt trophy"><${Icon} name="cup" /><${Confetti} /></div>`}
      ${why && html`<p class="ending">${why}</p>`}
      <ol class="list ranking">
        ${ranked.map((seat) => html`
          <li>
            <${Avatar} player=${players[seat]} seat=${seat} />
            <b class="grow">${players[seat].name}</b>
            ${winners.includes(seat) && players.length > 1 && html`
              <span class="tag">${honour}</span>`}
            <b>${counted(view.scores[seat], GAMES[state.game].unit)}</b>
          </li>`)}
      </ol>
      <${Problem} message=${problem} />
      ${tickets.length > 0 && html`
        <button class="primary large" onClick=${again}>
          ${rematch ? "Join the rematch" : "Rematch"}
        </button>`}
      <button onClick=${review}><${Icon} name="hint" />Review the game</button>
      <div class="buttons">
        <button onClick=${onClose}>See the board</button>
        <a class="button" href="api/tables/${code}/record" download>
          Save the record
        </a>
      </div>
    <//>`
  );
}
