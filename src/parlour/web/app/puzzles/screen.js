// The active player's puzzle: its task, their tries, and what the coach says.
import { get, NOT_FOUND, nullIf, post, statusOf } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { fromHere } from "../../ui/address.js";
import { html, useEffect, useLayoutEffect } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { activePlayer, asPlayer } from "../players.js";
import { loadParts, useAttempt } from "../review/attempt.js";
import { Facts, TurnBoard, useSight } from "../review/facts.js";
import { stateOf } from "../review/figures.js";
import { Frame, ReviewContext, useReviewUI } from "../review/frame.js";
import { HomeLink, Loading, Page, Unreachable } from "../screens/frame.js";
import { SwitchButton, useOwner } from "../screens/switch.js";

/** @typedef {Schemas["PuzzleProgress"]} Progress */

/** @param {string | undefined} wanted @param {string} token */
async function load(wanted, token) {
  const progress = await get("me/puzzles", { token });
  const id = wanted || progress.next;
  const puzzle = id ? await get("puzzles/{id}", { id, token }) : null;
  const ui = puzzle && (await loadParts(puzzle.view.game));
  return { token, progress, puzzle, ui };
}

/** @param {{rest?: string}} props With no id, the puzzle that suits. */
export function Puzzles({ rest: id = "" }) {
  const { data, error, problem, reload } = useRead(
    () => asPlayer(null, ({ token }) => load(id, token)),
    [activePlayer()?.token],
  );
  const owner = useOwner(
    statusOf(error) === NOT_FOUND &&
      (({ token }) =>
        get("puzzles/{id}", { id, token }).catch(nullIf(NOT_FOUND))),
    [id],
  );
  // A reload must bring this puzzle back, and not the one after it.
  useLayoutEffect(() => {
    if (!id && data?.puzzle) fromHere().rewrite(`#puzzle/${data.puzzle.id}`);
  }, [data]);

  if (data?.puzzle) {
    return html`
      <${ReviewContext.Provider} value=${data.ui}>
        <${Puzzle} ...${data} daily=${id === "today"} />
      <//>`;
  }
  if (data) {
    const done = tn(
      "You have met every puzzle, and solved {count} puzzle.",
      "You have met every puzzle, and solved {count} puzzles.",
      data.progress.solved,
    );
    const more = t(
      "Any that you missed will come back. Review a game for more.",
    );
    return html`
      <${Page} title=${t("Puzzles")}><p class="card">${done} ${more}</p><//>`;
  }
  if (!error) return html`<${Loading} />`;
  if (statusOf(error) === null) return html`<${Unreachable} />`;
  return html`
    <${Page} title=${t("Puzzles")}>
      <${Problem} message=${problem} />
      ${owner && html`<${SwitchButton} player=${owner} />`}
      <button onClick=${reload}>${t("Try again")}</button>
      ${id && html`<a class="button" href="#puzzle">${t("Another puzzle")}</a>`}
    <//>`;
}

/**
 * @param {{puzzle: Schemas["Puzzle"], token: string, daily: boolean,
 *   progress: Progress}} props
 */
function Puzzle({ puzzle, token, daily, ...opened }) {
  const own = { id: puzzle.id, token };
  const players = puzzle.names.map((name) => ({ name, bot: null }));
  const start = stateOf(puzzle.view, players, puzzle);
  const attempt = useAttempt(start, puzzle.moves, {
    guide: async () => puzzle,
    look: () => get("puzzles/{id}", own),
    judge: (moves) => post("puzzles/{id}/try", { ...own, body: { moves } }),
  });
  const result = attempt.answer;
  const record = (attempt.latest ?? puzzle).result;
  // A first try moves the player's level.
  const ask = () => get("me/puzzles", { token });
  const reread = useRead(record !== puzzle.result && ask, [record]);
  const progress = reread.latest ?? opened.progress;
  const sight = useSight(result);
  const { Aside, Moves } = useReviewUI();
  const title = daily ? t("Today’s puzzle") : puzzle.title;
  const frame = { title, back: html`<${HomeLink} />`, seat: start.view.turn };
  useEffect(() => {
    document.title = t("{title} · Parlour", { title });
  }, []);

  const giveUp = () => attempt.send(() => post("puzzles/{id}/give-up", own));
  const showAnswer = html`
    <button disabled=${attempt.busy} onClick=${giveUp}>
      ${t("Show the answer")}
    </button>`;
  const standing = html`<${Standing} ...${progress} />`;
  const note = `${comeback(record)} ${levels(puzzle, progress)}`;
  if (!result) {
    const task = html`
      <div class="task row">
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
  const isGiven = !attempt.moves.length;
  const isOver = isGiven || solved;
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
            <h2>${isGiven ? t("An answer") : verdict}</h2>
            <p><${Moves} moves=${moves} state=${start} /></p>
          </div>
          ${isUnexplained && html`<p>${t("There is a better move.")}</p>`}
          <${Facts} state=${start} facts=${facts} sight=${sight} />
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
