// Trying a turn again, and hearing the verdict.
import { TABLES } from "../../games/tables.js";
import { get, post } from "../../net/client.js";
import { html } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { t } from "../../ui/words.js";
import { GAMES } from "../games.js";
import { entryToken } from "../players.js";
import { useAttempt } from "./attempt.js";
import { TurnBoard, useSight } from "./facts.js";
import { stateAt } from "./figures.js";
import { Frame, useReviewUI } from "./frame.js";
import { betterThan, soundMoves, Verdict } from "./verdict.js";

// Losses that are closer than this read as the same.
const SAME_POINTS = 0.05;

/** @param {Finding} tried @param {ReviewedTurn} turn */
function comparison(tried, turn) {
  const gain = turn.points_lost - tried.points_lost;
  const isMended = tried.verdict === "best";
  if (isMended || gain > SAME_POINTS) return t("Better than the game’s move.");
  if (gain < -SAME_POINTS) return t("Worse than the game’s move.");
  return t("As costly as the game’s move.");
}

/**
 * @param {{id: string, review: Review, turn: ReviewedTurn, onClose(): void}} _
 */
export function Retry({ id, review, turn, onClose }) {
  const { number, seat } = turn;
  const start = stateAt(review, turn.start);
  // The moves before the error stand: they may have shown what was missed.
  const sound = soundMoves(turn);
  const length = turn.moves.length - sound.length;
  const call = { id, token: entryToken() };
  const attempt = useAttempt(stateAt(review, turn.index), length, {
    guide: () => get("reviews/{id}/turns/{number}/guide", { ...call, number }),
    look: () => get("reviews/{id}", call),
    judge(rest) {
      const body = { moves: [...sound, ...rest] };
      return post("reviews/{id}/turns/{number}/try", { ...call, number, body });
    },
  });
  const finding = attempt.answer?.finding;
  const sight = useSight(finding);
  const { Aside } = useReviewUI();
  const [{ secretHand }, { Extras }] = [GAMES[start.game], TABLES[start.game]];
  const back = html`
    <${IconButton} name="back" label=${t("Stop trying")} onClick=${onClose} />`;

  if (!finding) {
    const { name } = start.players[seat];
    const task = sound.length
      ? t("Find a better end to this turn for {name}.", { name })
      : t("Find a better move for {name}.", { name });
    return html`
      <${Frame} title=${t("Try turn {number} again", { number })} back=${back}
        playing seat=${seat} stage=${attempt.stage}>
        <div class="card stack">
          <p>${task}</p>
          ${!secretHand && html`<${Aside} state=${start} />`}
        </div>
        <div class="card extras"><${Extras} state=${start} showHand /></div>
      <//>`;
  }
  const { history, scores } = attempt.view;
  const moves = [...sound, ...attempt.moves];
  const points = scores[seat] - start.view.scores[seat];
  const tried = { ...finding, moves, points };
  const board = html`
    <${TurnBoard} state=${start} made=${history.slice(turn.start)}
      facts=${finding.facts} better=${betterThan(tried)} sight=${sight} />`;
  return html`
    <${Frame} title=${t("Turn {number}, tried again", { number })} back=${back}
      seat=${seat} stage=${board}>
      <${Verdict} state=${start} turn=${tried} title=${t("Your try")}
        sight=${sight}>
        <p><b>${comparison(finding, turn)}</b></p>
        <div class="buttons">
          <button onClick=${attempt.restart}>${t("Try another")}</button>
          <button class="primary" onClick=${onClose}>
            ${t("Back to the review")}
          </button>
        </div>
      <//>
    <//>`;
}
