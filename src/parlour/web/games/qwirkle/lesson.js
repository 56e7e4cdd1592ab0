// The lesson: the server's exercises, played on the table's own board.

import { get, post, statusOf, UNREACHABLE } from "../../net/client.js";
import { useRead } from "../../net/read.js";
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
import { Awaiting } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { useWrite } from "../../ui/write.js";
import { Play } from "./play.js";
import { spelt } from "./tile.js";

const TITLE = t("Learn Qwirkle");
const CHEER_MS = 1500;

/** @typedef {Schemas["LessonTry"]} LessonTry */

/** @param {LessonProps} props */
export function Lesson({ onLeave, onFinish, finishLabel }) {
  const lesson = useRead(() => get("lessons/{game}", { game: "qwirkle" }), []);
  const finish = useWrite();
  // The browser keeps this through a reload, and forgets it with the visit.
  const [wanted, setWanted] = useState(Number(history.state?.lessonStep) || 1);
  useEffect(() => {
    document.title = TITLE;
  }, []);

  const leave = html`
    <${IconButton} name="close" label=${t("Leave the lesson")}
      onClick=${onLeave} />`;
  if (!lesson.data) {
    return html`
      <main class="page stack narrow">
        <header class="row">${leave}<h1>${TITLE}</h1></header>
        <${Awaiting} />
        <p role="status">${lesson.problem}</p>
      </main>`;
  }
  const { steps } = lesson.data;

  /** @param {number} to */
  function go(to) {
    if (to > steps.length) return finish.run(onFinish);
    history.replaceState({ ...history.state, lessonStep: to }, "");
    setWanted(to);
  }
  const number = Math.min(wanted, steps.length);
  const last = number === steps.length;
  return html`
    <${Exercise} key=${number} step=${steps[number - 1]} number=${number}
      count=${steps.length} go=${go} leave=${leave} busy=${finish.busy}
      onward=${last ? finishLabel : t("Next")}
      problem=${last && finish.problem} />`;
}

/** @param {Schemas["LessonStep"]} step @param {number} number */
function useExercise(step, number) {
  const [success, setSuccess] = useState(/** @type {LessonTry?} */ (null));
  const [remark, setRemark] = useState("");
  const [misses, setMisses] = useState(0);
  const [cheered, setCheered] = useState(false);

  /** @param {string} move @param {(problem: string) => string} refused */
  const attempt = (move, refused = (problem) => problem) =>
    post("lessons/{game}/steps/{number}/try", {
      game: "qwirkle",
      number: `${number}`,
      body: { move },
    }).catch((error) => {
      const problem = reason(error);
      throw new Error(
        statusOf(error) === UNREACHABLE
          ? t("{problem} Nothing is lost: try that again.", { problem })
          : refused(problem),
      );
    });

  /** @param {string} move */
  async function play(move) {
    try {
      const tried = await attempt(move);
      setRemark(tried.passed ? "" : tried.text);
      if (tried.passed) setSuccess(tried);
      else setMisses((count) => count + 1);
      return true;
    } catch (error) {
      setRemark(spelt(reason(error)));
      return false;
    }
  }

  const view = /** @type {QwirkleView} */ ((success ?? step).view);
  const cheering = success && view.last_qwirkles > 0 && !cheered;
  useEffect(() => {
    if (cheering) setTimeout(() => setCheered(true), CHEER_MS);
  }, [cheering]);
  const players = step.names.map((name) => ({ name }));
  const status = view.is_over ? "over" : "playing";
  const playProps = {
    state: { status, hints: true, seat: view.seat, players, view },
    settled: !cheering,
    myTurn: !success,
    showHand: true,
    tell: setRemark,
    play,
    /** @param {string} route @param {{move: string}} body */
    async ask(route, body) {
      if (route === "guide") return { guide: step.guide };
      if (route === "hint") return { move: step.answer };
      return attempt(body.move, (problem) =>
        t("{problem} Try a marked spot, or ask for a hint.", { problem }),
      );
    },
  };
  return { success, remark, misses, playProps };
}

/**
 * @param {{step: Schemas["LessonStep"], number: number, count: number,
 *   onward: string, busy: boolean, problem: string, leave: unknown,
 *   go(to: number): void}} props
 */
function Exercise({ step, number, count, onward, leave, go, ...finish }) {
  const { success, remark, misses, playProps } = useExercise(step, number);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const next = useRef(/** @type {HTMLElement | null} */ (null));
  // The control that led here is gone, and would leave the focus nowhere.
  useLayoutEffect(() => {
    (next.current ?? heading.current)?.focus();
  }, [success, misses]);

  const mood = { passed: success, remarked: !success && remark };
  const proceed = html`
    <button class="primary onward" ref=${next} disabled=${finish.busy}
      onClick=${() => go(number + 1)}>${onward}</button>`;
  // A new key puts the tiles of a miss back on the rack.
  return html`
    <main class=${classes({ play: true, lesson: true, ...mood })}>
      <header class="bar">
        ${leave}
        <h1 class="banner" tabindex="-1" ref=${heading}>
          ${step.title}${" "}
          <small>${t("Step {number} of {count}", { number, count })}</small>
        </h1>
        <nav aria-label=${t("Steps")}>
          <${IconButton} name="back" label=${t("Previous step")}
            disabled=${number === 1} onClick=${() => go(number - 1)} />
          <${IconButton} name="next" label=${t("Skip this step")}
            disabled=${finish.busy} onClick=${() => go(number + 1)} />
        </nav>
      </header>
      <p class="teacher" role="status">
        ${finish.problem || success?.text || remark || step.task}
      </p>
      <div class="stage"><${Play} key=${misses} ...${playProps} /></div>
      ${success && proceed}
    </main>`;
}
