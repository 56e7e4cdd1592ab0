// The lesson: the server's exercises, played on the table's own board.
import { request, statusOf, UNREACHABLE } from "../../net/api.js";
import {
  classes,
  html,
  reason,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { Play } from "./play.js";
import { spelt } from "./tile.js";

const PATH = "lessons/qwirkle";
const CHEER_MS = 1500;

/** @typedef {Schemas["LessonStep"]} LessonStep */
/** @typedef {Schemas["LessonTry"]} LessonTry */

/** @param {LessonProps} props */
export function Lesson({ onLeave, onFinish, finishLabel }) {
  const [steps, setSteps] = useState(/** @type {LessonStep[]} */ ([]));
  const [problem, setProblem] = useState("");
  // The browser keeps this through a reload, and forgets it with the visit.
  const [wanted, setWanted] = useState(Number(history.state?.lessonStep) || 1);

  function load() {
    setProblem("");
    request(PATH).then(
      (lesson) => setSteps(lesson.steps),
      (error) => setProblem(reason(error)),
    );
  }
  useEffect(() => {
    document.title = "Learn Qwirkle";
    load();
  }, []);

  const leave = html`
    <${IconButton} name="close" label="Leave the lesson" onClick=${onLeave} />`;
  if (!steps.length) {
    return html`
      <main class="page stack narrow">
        <header class="row">${leave}<h1>Learn Qwirkle</h1></header>
        <p role="status">${problem}</p>
        ${problem && html`<button onClick=${load}>Try again</button>`}
      </main>`;
  }

  /** @param {number} to */
  function go(to) {
    if (to > steps.length) return onFinish();
    history.replaceState({ ...history.state, lessonStep: to }, "");
    setWanted(to);
  }
  const number = Math.min(wanted, steps.length);
  const last = number === steps.length;
  return html`
    <${Exercise} key=${number} step=${steps[number - 1]} number=${number}
      count=${steps.length} go=${go} leave=${leave}
      onward=${last ? finishLabel : "Next"} />`;
}

/**
 * Return a step as the table that `Play` expects.
 * @param {LessonStep} step @param {QwirkleView} view
 */
const tableOf = (step, view) => ({
  code: "",
  status: view.is_over ? "over" : "playing",
  hints: true,
  seat: view.seat,
  players: step.names.map((name) => ({ name, bot: null })),
  view,
});

/** @param {LessonStep} step @param {number} number */
function useExercise(step, number) {
  const [success, setSuccess] = useState(/** @type {LessonTry?} */ (null));
  const [remark, setRemark] = useState("");
  const [misses, setMisses] = useState(0);
  const [cheering, setCheering] = useState(false);

  /** @param {string} move @returns {Promise<LessonTry>} */
  const attempt = (move) =>
    request(`${PATH}/steps/${number}/try`, null, { move }).catch((error) => {
      if (statusOf(error) !== UNREACHABLE) throw error;
      throw new Error(`${reason(error)} Nothing is lost: try that again.`);
    });

  /** @param {string} move */
  async function play(move) {
    try {
      const tried = await attempt(move);
      setRemark(tried.passed ? "" : tried.text);
      if (tried.passed) {
        setSuccess(tried);
        setCheering(/** @type {QwirkleView} */ (tried.view).last_qwirkles > 0);
      } else setMisses((count) => count + 1);
      return true;
    } catch (error) {
      setRemark(spelt(reason(error)));
      return false;
    }
  }

  useEffect(() => {
    if (!cheering) return;
    const timer = setTimeout(() => setCheering(false), CHEER_MS);
    return () => clearTimeout(timer);
  }, [cheering]);

  const playProps = {
    state: tableOf(step, /** @type {QwirkleView} */ ((success ?? step).view)),
    settled: !cheering,
    myTurn: !success,
    showHand: true,
    tell: setRemark,
    play,
    /** @param {string} route @param {{move: string}} body */
    async ask(route, body) {
      if (route === "guide") return { guide: step.guide };
      if (route === "hint") return { move: step.answer };
      return attempt(body.move).catch((error) => {
        if (statusOf(error) === UNREACHABLE) throw error;
        throw new Error(
          `${reason(error)} Try a marked spot, or ask for a hint.`,
        );
      });
    },
  };
  return { success, remark, misses, playProps };
}

/**
 * @param {{step: LessonStep, number: number, count: number, onward: string,
 *   leave: unknown, go(to: number): void}} props
 */
function Exercise({ step, number, count, onward, leave, go }) {
  const { success, remark, misses, playProps } = useExercise(step, number);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const next = useRef(/** @type {HTMLElement | null} */ (null));
  // The control that led here is gone, and would leave the focus nowhere.
  useLayoutEffect(() => {
    (next.current ?? heading.current)?.focus();
  }, [success, misses]);

  const mood = { passed: success, remarked: !success && remark };
  // A new key puts the tiles of a miss back on the rack.
  return html`
    <main class=${classes({ play: true, lesson: true, ...mood })}>
      <header class="bar">
        ${leave}
        <h1 class="banner" tabindex="-1" ref=${heading}>
          ${step.title} <small>Step ${number} of ${count}</small>
        </h1>
        <nav aria-label="Steps">
          <${IconButton} name="back" label="Previous step"
            disabled=${number === 1} onClick=${() => go(number - 1)} />
          <${IconButton} name="next" label="Skip this step"
            onClick=${() => go(number + 1)} />
        </nav>
      </header>
      <p class="teacher" role="status">
        ${success?.text ?? (remark || step.task)}
      </p>
      <div class="stage"><${Play} key=${misses} ...${playProps} /></div>
      ${
        success &&
        html`
          <button class="primary onward" ref=${next}
            onClick=${() => go(number + 1)}>${onward}</button>`
      }
    </main>`;
}
