// One puzzle: its task, the tries at it, and what the coach says of each.
import { get, post } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { useAttempt } from "../review/attempt.js";
import { Facts, TurnBoard, useSight } from "../review/facts.js";
import { stateOf } from "../review/figures.js";
import { Frame, useReviewUI } from "../review/frame.js";
import { HomeLink } from "../screens/frame.js";

/** @typedef {Schemas["PuzzleProgress"]} Progress */

/**
 * @param {{puzzle: Schemas["Puzzle"], token: string, daily: boolean,
 *   progress: Progress}} props
 */
export function PuzzleScreen({ puzzle, token, daily, ...opened }) {
  const own = { id: puzzle.id, token };
  const players = puzzle.names.map((name) => ({ name, bot: null }));
  const start = stateOf(puzzle.view, players, puzzle);
  const attempt = useAttempt(start, puzzle.moves, {
    guide: async () => puzzle,
    look: () => get("puzzles/{id}", own),
    judge: (moves) => post("puzzles/{id}/try", { ...own, body: { moves } }),
  });
  const [given, setGiven] = useState(
    /** @type {typeof attempt.answer} */ (null),
  );
  const result = given ?? attempt.answer;
  const record = (given ?? attempt.latest ?? puzzle).result;
  // A first try moves the player's level.
  const isNew = record !== puzzle.result;
  const reread = useRead(isNew && (() => get("me/puzzles", { token })), [
    record,
  ]);
  const progress = reread.latest ?? opened.progress;
  const [sight, look] = useSight(result);
  const { Aside, Moves } = useReviewUI();
  const title = daily ? t("Today’s puzzle") : puzzle.title;
  const frame = { title, back: html`<${HomeLink} />`, seat: start.view.turn };
  useEffect(() => {
    document.title = t("{title} · Parlour", { title });
  }, []);

  const giveUp = () => attempt.send(() => post("puzzles/{id}/give-up", own));
  const showAnswer = html`
    <button disabled=${attempt.busy} onClick=${() => giveUp().then(setGiven)}>
      ${t("Show the answer")}
    </button>`;
  const standing = html`<${Standing} ...${progress} />`;
  const note = `${comeback(record)} ${levels(puzzle, progress)}`;
  if (!result) {
    const task = html`
      <div class="task">
        <p class="grow">
          ${record.solved && html`<b>${t("Solved ✓")} </b>`}${puzzle.task}
          <small>${note}</small>
        </p>
        ${showAnswer}
      </div>`;
    return html`
      <${Frame} ...${frame} playing stage=${attempt.stage} lead=${task}>
        ${standing}
      <//>`;
  }

  const { facts, solved, moves, view } = result;
  const board = html`
    <${TurnBoard} state=${start} better=${[]} facts=${facts} sight=${sight}
      made=${view.history.slice(start.view.history.length)} />`;
  const isOver = Boolean(given || solved);
  const verdict = solved ? t("Solved!") : t("Not that");
  const isUnexplained = !isOver && !facts.length;
  const next = html`
    <a class="button primary" href="#puzzle">${t("Next puzzle")}</a>`;
  const retry = html`
    <button class="primary" onClick=${attempt.restart}>${t("Try again")}<//>`;
  return html`
    <${Frame} ...${frame} stage=${board}>
      <section class="card stack verdict" aria-label=${t("This try")}>
        <div class="stack" role="status">
          <div class="spread">
            <h2>${given ? t("An answer") : verdict}</h2>
            <p><${Moves} moves=${moves} state=${start} /></p>
          </div>
          ${isUnexplained && html`<p>${t("There is a better move.")}</p>`}
          <${Facts} state=${start} facts=${facts} sight=${sight} look=${look} />
        </div>
        <div class="buttons">${isOver ? next : [showAnswer, retry]}</div>
        <${Problem} message=${attempt.notice} />
        ${!isOver && html`<p class="note">${puzzle.task}</p>`}
        <p class="note">${note}</p>
        <${Aside} state=${start} />
      </section>
      ${standing}
    <//>`;
}

/** @param {Schemas["Puzzle"]} puzzle @param {Progress} progress */
const levels = ({ level }, { level: own }) =>
  level
    ? t("Puzzle level {level} of 12. Your level is {own}.", { level, own })
    : t("Your puzzle level is {own} of 12.", { own });

/** @param {Schemas["PuzzleResult"]} record */
function comeback({ returns_in_days: days }) {
  if (days === null) return "";
  if (!days) return t("You missed this one before.");
  return t("It will come back on a later day, to solve in one try.");
}

/** @param {Progress} progress */
function Standing({ solved, own_due: count }) {
  const done = tn(
    "You have solved {count} puzzle in one try.",
    "You have solved {count} puzzles in one try.",
    solved,
  );
  const due = t("From your own games: {count} to solve.", { count });
  return html`
    <p class="note method">${solved > 0 && done} ${count > 0 && due}</p>`;
}
