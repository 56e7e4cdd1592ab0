// Trying a turn again, and hearing the verdict.
import { GAMES } from "../games.js";
import { html } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { useAttempt } from "./attempt.js";
import { useReviewUI } from "./context.js";
import { TurnBoard, useSight } from "./facts.js";
import { stateAt } from "./figures.js";
import { Frame } from "./frame.js";
import { Verdict, betterThan, soundMoves } from "./verdict.js";

// Losses that are closer than this read as the same.
const SAME_POINTS = 0.05;

/** @param {Finding} tried @param {ReviewedTurn} turn */
function comparison(tried, turn) {
  const gain = turn.points_lost - tried.points_lost;
  const isMended = tried.verdict === "best";
  if (isMended || gain > SAME_POINTS) return "Better than the game’s move.";
  if (gain < -SAME_POINTS) return "Worse than the game’s move.";
  return "As costly as the game’s move.";
}

/**
 * @param {{review: Review, turn: ReviewedTurn, ask: AskTurn,
 *   preparing: boolean, onClose(): void}} props
 */
export function Retry({ review, turn, ask, preparing, onClose }) {
  const start = stateAt(review, turn.start);
  // The moves before the error stand: they may have shown what was missed.
  const sound = soundMoves(turn);
  const { view, answer, restart, stage, ...attempt } = useAttempt({
    start: stateAt(review, turn.index),
    length: turn.moves.length - sound.length,
    preparing,
    ask: (route, /** @type {any} */ body) =>
      ask(turn.number, route, body && { moves: [...sound, ...body.moves] }),
  });
  const moves = [...sound, ...attempt.moves];
  const made = [
    ...review.history.slice(turn.start, turn.index),
    ...attempt.made,
  ];
  const [sight, look] = useSight(answer);
  const { Aside } = useReviewUI();
  const { Extras, secretHand } = GAMES[start.game];
  const back = html`
    <${IconButton} name="back" label="Stop trying" onClick=${onClose} />`;

  if (!answer) {
    return html`
      <${Frame} title="Try turn ${turn.number} again" back=${back} playing
        seat=${turn.seat} stage=${stage}>
        <div class="card stack">
          <p>
            Find a better ${sound.length ? "end to this turn" : "move"} for
            ${" "}<b>${start.players[turn.seat].name}</b>.
          </p>
          ${!secretHand && html`<${Aside} state=${start} />`}
        </div>
        <div class="card extras"><${Extras} state=${start} showHand /></div>
      <//>`;
  }
  /** @type {Finding} */
  const finding = answer.finding;
  const board = html`
    <${TurnBoard} state=${start} made=${made} facts=${finding.facts}
      better=${betterThan({ ...finding, moves })} sight=${sight} />`;
  return html`
    <${Frame} title="Turn ${turn.number}, tried again" back=${back}
      seat=${turn.seat} stage=${board}>
      <${Verdict} state=${start} finding=${finding} title="Your try"
        sight=${sight} look=${look} moves=${moves}
        points=${view.scores[turn.seat] - start.view.scores[turn.seat]}>
        <p><b>${comparison(finding, turn)}</b></p>
        <div class="buttons">
          <button onClick=${restart}>Try another</button>
          <button class="primary" onClick=${onClose}>Back to the review</button>
        </div>
      <//>
    <//>`;
}
