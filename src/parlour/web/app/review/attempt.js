// Playing one turn with the table's own controls, to have it judged.
import { PREPARING } from "../../net/preparing.js";
import { html, reason, useState } from "../../ui/html.js";
import { useReviewUI } from "./context.js";

/**
 * Return the turn so far, and the stage to play it on. `answer` is the
 * server's to the whole turn, and null until then.
 * @param {{start: State, length: number, preparing: boolean,
 *   ask(route: string, body?: object): Promise<any>}} turn
 *   Its `length` is its number of moves.
 */
export function useAttempt({ start, length, preparing, ask }) {
  const fresh = {
    moves: /** @type {string[]} */ ([]),
    view: start.view,
    answer: /** @type {any} */ (null),
  };
  const [attempt, setAttempt] = useState(fresh);
  const [message, tell] = useState("");
  const { Play } = useReviewUI();

  /** @param {string} move */
  async function play(move) {
    const moves = [...attempt.moves, move];
    const isWhole = moves.length === length;
    if (isWhole) tell("Judging…");
    try {
      const answer = await ask("try", { moves });
      setAttempt({ moves, view: answer.view, answer: isWhole ? answer : null });
      tell("");
      return true;
    } catch (error) {
      tell(reason(error));
      return false;
    }
  }

  /** @type {PlayProps} */
  const props = {
    state: { ...start, view: attempt.view },
    settled: true,
    myTurn: true,
    showHand: true,
    tell,
    play,
    // Only a move that the guide forbids is checked, to learn the reason.
    ask: (route, /** @type {any} */ body) =>
      route === "check"
        ? ask("try", { moves: [...attempt.moves, body.move] })
        : ask(route),
  };
  const notice = preparing ? PREPARING : message;
  return {
    ...attempt,
    made: attempt.view.history.slice(start.view.history.length),
    restart: () => setAttempt(fresh),
    stage: html`
      <${Play} ...${props} />
      <div class="toasts" role="alert">
        ${notice && html`<p>${notice}</p>`}
      </div>`,
  };
}
