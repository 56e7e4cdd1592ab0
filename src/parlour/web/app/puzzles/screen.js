// One puzzle: its task, the tries at it, and what the coach says of each.
import { request } from "../../net/api.js";
import { usePatience } from "../../net/preparing.js";
import { useAction } from "../../ui/action.js";
import { counted, html, useEffect, useState } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { useAttempt } from "../review/attempt.js";
import { useReviewUI } from "../review/context.js";
import { Facts, TurnBoard, useSight } from "../review/facts.js";
import { stateOf } from "../review/figures.js";
import { usePreparing } from "../review/finished.js";
import { Frame } from "../review/frame.js";
import { HomeLink } from "../screens/frame.js";

/** @typedef {Schemas["PuzzleTry"]} PuzzleTry */

/**
 * @param {{puzzle: Schemas["Puzzle"], token: string, daily: boolean,
 *   progress: Answer<"/api/me/puzzles">}} props
 */
export function PuzzleScreen({ puzzle, token, daily, progress }) {
  const path = `puzzles/${puzzle.id}`;
  const players = puzzle.names.map((name) => ({ name, bot: null }));
  const start = stateOf(puzzle.view, players, puzzle);
  const preparing = usePreparing(path, puzzle.preparing, token);
  const patiently = usePatience(preparing);
  /** @param {string} route @param {object} [body] */
  const ask = async (route, body = {}) =>
    route === "guide"
      ? puzzle
      : patiently(() => request(`${path}/${route}`, token, body));
  const attempt = useAttempt({ start, length: puzzle.moves, preparing, ask });
  const [given, setGiven] = useState(/** @type {PuzzleTry | null} */ (null));
  const [misses, setMisses] = useState(0);
  const { run, busy, problem } = useAction();
  /** @type {PuzzleTry | null} */
  const result = given ?? attempt.answer;
  const [sight, look] = useSight(result);
  const { Aside } = useReviewUI();
  const title = daily ? "Today’s puzzle" : puzzle.title;
  const frame = { title, back: html`<${HomeLink} />`, seat: start.view.turn };
  useEffect(() => {
    document.title = `${title} · Parlour`;
  }, []);

  const giveUp = html`
    <button disabled=${busy}
      onClick=${() => run(async () => setGiven(await ask("give-up")))}>
      Show the answer
    </button>`;
  if (!result) {
    const task = html`
      <div class="task">
        <p class="grow">${puzzle.task}</p>
        ${giveUp}
        <${Problem} message=${problem} />
      </div>`;
    return html`
      <${Frame} ...${frame} playing stage=${attempt.stage} lead=${task}>
        <${Standing} puzzle=${puzzle} progress=${progress} />
      <//>`;
  }

  function again() {
    setMisses(misses + 1);
    attempt.restart();
  }

  const made = result.view.history.slice(start.view.history.length);
  const board = html`
    <${TurnBoard} state=${start} made=${made} better=${[]}
      facts=${result.facts} sight=${sight} />`;
  const isOver = Boolean(given || result.solved);
  const heading = given ? "An answer" : result.solved ? "Solved!" : "Not that";
  const isUnexplained = !isOver && !result.facts.length;
  const next = html`<a class="button primary" href="#puzzle">Next puzzle</a>`;
  const retry = html`
    <button class="primary" onClick=${again}>Try again</button>`;
  return html`
    <${Frame} ...${frame} stage=${board}>
      <section class="card stack verdict" aria-label="This try">
        <div class="stack" role="status">
          <h2>${heading}</h2>
          ${isUnexplained && html`<p>There is a better move.</p>`}
          <${Facts} state=${start} facts=${result.facts} sight=${sight}
            look=${look} />
        </div>
        <div class="buttons">${isOver ? next : [giveUp, retry]}</div>
        <${Problem} message=${problem} />
        ${!isOver && html`<p class="note">${puzzle.task}</p>`}
        ${isOver && (given || misses > 0) && COMES_BACK}
        <${Aside} state=${start} />
      </section>
      ${!isOver && html`<${Standing} puzzle=${puzzle} progress=${progress} />`}
    <//>`;
}

const COMES_BACK = html`
  <p class="note">It will come back on a later day, to solve in one try.</p>`;

/**
 * @param {{puzzle: Schemas["Puzzle"],
 *   progress: Answer<"/api/me/puzzles">}} props
 */
function Standing({ puzzle, progress: { solved, own_due } }) {
  const sentences = [
    puzzle.level && `This puzzle is level ${puzzle.level} of 12.`,
    solved && `You have solved ${counted(solved, "puzzle")}.`,
    own_due && `From your own games: ${own_due} to solve.`,
  ];
  const text = sentences.filter(Boolean).join(" ");
  return html`<p class="note method">${text}</p>`;
}
