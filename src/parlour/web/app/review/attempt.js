// Playing one turn with the table's own controls, to have it judged.
import { TABLES } from "../../games/tables.js";
import { retrying, statusOf, UNREACHABLE } from "../../net/client.js";
import { PREPARING } from "../../net/preparing.js";
import { useRead } from "../../net/read.js";
import { html, reason, useEffect, useRef, useState } from "../../ui/html.js";
import { loadStyles } from "../../ui/styles.js";
import { t } from "../../ui/words.js";
import { useWrite } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { useReviewUI } from "./frame.js";

// Asking fetches a whole review, so it is done only during a long wait.
const LOOKS = { after: 1000, every: 5000 };
const NO_ANSWER = t("No answer yet. Asking again…");

/** Fetch all that shows a game's turns and plays them. @param {string} game */
export async function loadParts(game) {
  const styled = loadStyles([`games/${game}/review.css`]);
  return (await Promise.all([GAMES[game].loadReview(), styled]))[0];
}

/**
 * Return the turn so far, and the stage to play it on. `answer` is the
 * server's to the whole turn, and null until then; `latest` outlives a restart.
 * @template {{view: View}} Answer
 * @param {State} start @param {number} length The turn's number of moves.
 * @param {{guide(): Promise<unknown>, look(): Promise<{preparing?: boolean}>,
 *   judge(moves: string[]): Promise<Answer>}} server
 */
export function useAttempt(start, length, { guide, look, judge }) {
  const fresh = {
    moves: /** @type {string[]} */ ([]),
    view: start.view,
    answer: /** @type {Answer | null} */ (null),
  };
  const [attempt, setAttempt] = useState(fresh);
  const [latest, setLatest] = useState(fresh.answer);
  const [message, tell] = useState("");
  const { run, busy } = useWrite();
  const preparing = useRead(busy && look, [latest], LOOKS).data?.preparing;
  const open = useRef(/** @type {boolean} */ (true));
  useEffect(() => () => Object.assign(open, { current: false }), []);

  /**
   * Ask until the server answers, since a try may have counted though its
   * answer was lost. Asking twice counts once. Return whether it was accepted.
   * @param {() => Promise<Answer>} call
   * @param {string[]} moves A call with none ends the turn by giving it up.
   */
  async function send(call, moves = []) {
    const isWhole = moves.length === length;
    let isAccepted = false;
    /** @param {unknown} error */
    function goesOn(error) {
      tell(NO_ANSWER);
      return open.current && statusOf(error) === UNREACHABLE;
    }
    await run(async () => {
      tell(isWhole ? t("Judging…") : "");
      const answer = await retrying(call, goesOn).catch((e) => tell(reason(e)));
      if (!answer) return;
      const isOver = isWhole || !moves.length;
      tell("");
      setLatest(answer);
      setAttempt({ moves, view: answer.view, answer: isOver ? answer : null });
      isAccepted = true;
    });
    return isAccepted;
  }

  /** @param {string} move */
  function play(move) {
    const moves = [...attempt.moves, move];
    return send(() => judge(moves), moves);
  }

  // Only a move that the guide forbids is checked, to learn the reason.
  /** @param {string} route @param {{move: string}} body */
  const ask = (route, body) =>
    route === "check" ? judge([...attempt.moves, body.move]) : guide();
  const state = { ...start, view: attempt.view };
  const notice = (busy && preparing && PREPARING) || message;
  return {
    ...attempt,
    latest,
    send,
    busy,
    notice,
    restart: () => setAttempt(fresh),
    stage: html`
      <${TABLES[start.game].Play} state=${state} settled myTurn showHand
        tell=${tell} play=${play} ask=${ask}
        ...${useReviewUI().aidsToPlay?.(start)} />
      <div class="toasts" role="alert">
        ${notice && html`<p>${notice}</p>`}
      </div>`,
  };
}
