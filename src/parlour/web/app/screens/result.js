// The end of a game: who won, the review, the record and the rematch.
import { GAMES } from "../games.js";
import { goToRematch } from "../rematch.js";
import { call } from "../../net/api.js";
import { useWrite } from "../../ui/write.js";
import { fromHere } from "../../ui/address.js";
import { counted, html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { Avatar, Confetti, Dialog, Problem } from "../../ui/widgets.js";
import { NextLevel } from "./next-level.js";
import { howLeft, outcome, wasDeclined, whyEnded } from "./outcome.js";

/**
 * @param {{state: State, tickets: Ticket[], open: boolean, following: boolean,
 *   onClose(): void}} props
 */
export function Result({ state, tickets, open, following, onClose }) {
  const { code, view, players, winners, rematch, resigned } = state;
  const { run, busy, problem } = useWrite();
  const hasResigned = (/** @type {Ticket} */ { name }) =>
    resigned.some((seat) => players[seat].name === name);
  const token = tickets.at(-1)?.token;
  const seated = tickets.some(({ name }) => name);

  async function again() {
    const here = fromHere();
    // Someone who resigned keeps their seat only by calling the rematch.
    const caller = tickets.find(hasResigned)?.token ?? token;
    const next = rematch ?? (await call(code, "rematch", caller, {})).code;
    goToRematch(code, next, here);
  }
  async function review() {
    const here = fromHere();
    here.go(`#review/${(await call(code, "review", token, {})).id}`);
  }
  let offer = state.deck && players.length === 1 ? "Play again" : "Rematch";
  if (rematch) offer = seated ? "Join the rematch" : "Watch the rematch";
  if (rematch && tickets.some(hasResigned)) offer = "See the rematch";
  const why = whyEnded(state);
  const declined = wasDeclined(state);
  const unfinished =
    declined ||
    (players.length === 1 && (state.ending === "move_limit" || !winners.length));
  const hasWinner = players.length > 1 && !declined;
  const honour = winners.length > 1 ? "Draw" : "Winner";
  const ranked = [
    ...[...players.keys()]
      .filter((seat) => !resigned.includes(seat))
      .sort((a, b) => view.scores[b] - view.scores[a]),
    ...[...resigned].reverse(),
  ];
  // A bot played on for whoever resigned, unless that ended the game.
  const hasOwnScore = (/** @type {number} */ seat) =>
    !resigned.includes(seat) ||
    (state.ending === "resigned" && seat === resigned.at(-1));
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
            ${winners.includes(seat) && hasWinner && html`
              <span class="tag">${honour}</span>`}
            ${resigned.includes(seat) && html`
              <small>${howLeft(state, seat)}</small>`}
            ${hasOwnScore(seat) && html`
              <b>${counted(view.scores[seat], GAMES[state.game].unit)}</b>`}
          </li>`)}
      </ol>
      <${Problem} message=${problem} />
      ${following && html`
        <p role="status">A rematch has begun, and shows here in a moment.</p>`}
      ${(tickets.length > 0 || rematch) && html`
        <button class="primary large" disabled=${busy}
          onClick=${() => run(again)}>${offer}</button>`}
      ${!rematch && !state.deck && html`
        <${NextLevel} state=${state} token=${token} />`}
      <button disabled=${busy} onClick=${() => run(review)}>
        <${Icon} name="hint" />Review the game
      </button>
      <div class="buttons">
        <button onClick=${onClose}>See the board</button>
        <a class="button" href="api/tables/${code}/record" download>
          Save the record
        </a>
      </div>
      ${seated && !state.counts && players.length > 1 && html`
        <p class="note">${whyUncounted(state)}</p>`}
    <//>`
  );
}

/** @param {State} state */
function whyUncounted({ declined, players, view }) {
  const someoneNeverMoved = players.some(
    ({ bot }, seat) => !bot && !view.history.some((step) => step.seat === seat),
  );
  return declined.length || someoneNeverMoved
    ? "A game counts towards ratings only once everyone has moved."
    : "This game had a hint, a take-back or a change of seats, so it does " +
        "not count towards ratings.";
}
