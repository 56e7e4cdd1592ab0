// Trying a turn again with the table's own controls, and hearing the verdict.
import { GAMES } from "../games.js";
import { PREPARING } from "../../net/preparing.js";
import { html, reason, useState } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { useReviewUI } from "./context.js";
import { cost, stateAt } from "./figures.js";
import { Frame } from "./frame.js";
import { TurnBoard, Verdict } from "./verdict.js";

/**
 * @typedef {{moves: string[], view: View, finding: Finding | null}} Attempt
 */

/**
 * @param {Finding} tried @param {ReviewedTurn} turn @param {Review} review
 */
function comparison(tried, turn, review) {
  const [now, then] = [tried.points_lost, turn.points_lost];
  const game = `the game’s move, which gave up ${cost(then, review)}`;
  if (cost(now, review) === cost(then, review)) return `As costly as ${game}.`;
  return `${now < then ? "Better" : "Worse"} than ${game}.`;
}

/**
 * @param {{review: Review, turn: ReviewedTurn, ask: AskTurn,
 *   preparing: boolean, onClose(): void}} props
 */
export function Retry({ review, turn, ask, preparing, onClose }) {
  const start = stateAt(review, turn.start);
  /** @type {Attempt} */
  const fresh = { moves: [], view: start.view, finding: null };
  const [{ moves, view, finding }, setAttempt] = useState(fresh);
  const [picked, pick] = useState(/** @type {string | null} */ (null));
  const [message, tell] = useState("");
  const { Play, Aside } = useReviewUI();
  const { Extras, secretHand } = GAMES[start.game];
  const name = start.players[turn.seat].name;
  const back = html`
    <${IconButton} name="back" label="Stop trying" onClick=${onClose} />`;

  /** @param {string} move */
  const attempt = (move) =>
    ask(turn.number, "try", { moves: [...moves, move] });

  /** @type {PlayProps} */
  const playProps = {
    state: { ...start, view },
    settled: true,
    myTurn: true,
    showHand: true,
    tell,
    ask: (path, /** @type {any} */ body) =>
      path === "check" ? attempt(body.move) : ask(turn.number, path),
    async play(move) {
      if (moves.length + 1 === turn.moves.length) tell("Judging…");
      try {
        setAttempt({ moves: [...moves, move], ...(await attempt(move)) });
        pick(null);
        tell("");
        return true;
      } catch (error) {
        tell(reason(error));
        return false;
      }
    },
  };

  if (!finding) {
    const notice = preparing ? PREPARING : message;
    const stage = html`
      <${Play} ...${playProps} />
      <div class="toasts" role="alert">
        ${notice && html`<p>${notice}</p>`}
      </div>`;
    return html`
      <${Frame} title="Try turn ${turn.number} again" back=${back} playing
        seat=${turn.seat} stage=${stage}>
        <div class="card stack">
          <p>Find a better move for <b>${name}</b>.</p>
          ${!secretHand && html`<${Aside} state=${start} />`}
        </div>
        <div class="card extras"><${Extras} state=${start} showHand /></div>
      <//>`;
  }
  const made = view.history.slice(turn.start);
  const shown = { state: start, finding, picked };
  return html`
    <${Frame} title="Turn ${turn.number}, tried again" back=${back}
      seat=${turn.seat}
      stage=${html`<${TurnBoard} ...${shown} made=${made} />`}>
      <${Verdict} ...${shown} review=${review} title="Your try" pick=${pick}
        moves=${moves}
        points=${view.scores[turn.seat] - start.view.scores[turn.seat]}>
        <p><b>${comparison(finding, turn, review)}</b></p>
        <div class="buttons">
          <button onClick=${() => setAttempt(fresh)}>Try another</button>
          <button class="primary" onClick=${onClose}>Back to the review</button>
        </div>
      <//>
    <//>`;
}
