// One puzzle: its task, the tries at it, and what the coach says of each.
import { request } from "../../net/api.js";
import { usePatience } from "../../net/preparing.js";
import {
  counted,
  html,
  useEffect,
  useLayoutEffect,
  useState,
} from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { useWrite } from "../../ui/write.js";
import { useAttempt } from "../review/attempt.js";
import { useReviewUI } from "../review/context.js";
import { Facts, TurnBoard, useSight } from "../review/facts.js";
import { stateOf } from "../review/figures.js";
import { usePreparing } from "../review/finished.js";
import { Frame } from "../review/frame.js";
import { HomeLink } from "../screens/frame.js";

/** @typedef {Schemas["PuzzleTry"]} PuzzleTry */
/** @typedef {Answer<"/api/me/puzzles">} Progress */

/**
 * @param {{puzzle: Schemas["Puzzle"], token: string, daily: boolean,
 *   progress: Progress}} props
 */
export function PuzzleScreen({ puzzle, token, daily, ...opened }) {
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
  const [progress, setProgress] = useState(opened.progress);
  const [record, setRecord] = useState(puzzle.result);
  const { run, busy, problem } = useWrite();
  /** @type {PuzzleTry | null} */
  const result = given ?? attempt.answer;
  const [sight, look] = useSight(result);
  const { Aside, Moves } = useReviewUI();
  const title = daily ? "Today’s puzzle" : puzzle.title;
  const frame = { title, back: html`<${HomeLink} />`, seat: start.view.turn };
  useEffect(() => {
    document.title = `${title} · Parlour`;
  }, []);
  useLayoutEffect(() => {
    if (!result) return;
    setRecord(result.result);
    // A first try moves the player's level. If this fails, the old one stays.
    request("me/puzzles", token).then(setProgress, () => {});
  }, [result]);

  const standing = html`<${Standing} progress=${progress} />`;
  const giveUp = html`
    <button disabled=${busy}
      onClick=${() => run(async () => setGiven(await ask("give-up")))}>
      Show the answer
    </button>`;
  if (!result) {
    const task = html`
      <div class="task">
        <p class="grow">
          ${record.solved && html`<b>Solved ✓ </b>`}${puzzle.task}
          <small>${comeback(record)} ${levels(puzzle, progress)}</small>
        </p>
        ${giveUp}
        <${Problem} message=${problem} />
      </div>`;
    return html`
      <${Frame} ...${frame} playing stage=${attempt.stage} lead=${task}>
        ${standing}
      <//>`;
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
    <button class="primary" onClick=${attempt.restart}>Try again</button>`;
  return html`
    <${Frame} ...${frame} stage=${board}>
      <section class="card stack verdict" aria-label="This try">
        <div class="stack" role="status">
          <div class="spread">
            <h2>${heading}</h2>
            <p><${Moves} moves=${result.moves} state=${start} /></p>
          </div>
          ${isUnexplained && html`<p>There is a better move.</p>`}
          <${Facts} state=${start} facts=${result.facts} sight=${sight}
            look=${look} />
        </div>
        <div class="buttons">${isOver ? next : [giveUp, retry]}</div>
        <${Problem} message=${problem} />
        ${!isOver && html`<p class="note">${puzzle.task}</p>`}
        <p class="note">
          ${comeback(result.result)} ${levels(puzzle, progress)}
        </p>
        <${Aside} state=${start} />
      </section>
      ${standing}
    <//>`;
}

/** @param {Schemas["Puzzle"]} puzzle @param {Progress} progress */
const levels = ({ level }, progress) =>
  level
    ? `Puzzle level ${level} of 12. Your level is ${progress.level}.`
    : `Your puzzle level is ${progress.level} of 12.`;

/** @param {Schemas["PuzzleResult"]} record */
function comeback({ returns_in_days: days }) {
  if (days === null) return "";
  if (!days) return "You missed this one before.";
  return "It will come back on a later day, to solve in one try.";
}

/** @param {{progress: Progress}} props */
function Standing({ progress: { solved, own_due } }) {
  const sentences = [
    solved && `You have solved ${counted(solved, "puzzle")} in one try.`,
    own_due && `From your own games: ${own_due} to solve.`,
  ];
  const text = sentences.filter(Boolean).join(" ");
  return html`<p class="note method">${text}</p>`;
}
