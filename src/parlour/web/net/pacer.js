// A queue that shows each version of a table for long enough to be seen.
import { t } from "../ui/words.js";

// Further behind than this, catching up matters more than watching.
const MOST_QUEUED = 6;
// For someone who takes their time, the computer can get whole turns ahead.
const MOST_QUEUED_UNHURRIED = 200;
// Enough for the screen to draw a version before the next replaces it.
const FRAME_MS = 60;
// A replayed move that its game would not hold at all is held this long.
const REPLAY_MS = 1400;

/**
 * @typedef {{state: State | null, caption: string | null,
 *   isReplaying?: boolean}} Shown
 */

/**
 * Return a queue that paces versions.
 * @param {(now: Shown) => void} show
 * @param {(state: State) => Hold | null} holdOf How a game shows its last move.
 */
export function pacer(show, holdOf) {
  /** @type {State[]} */
  const queue = [];
  /** @type {State | null} */
  let state = null;
  /** Past versions, which are shown before the queue goes on. */
  let replayed = /** @type {State[]} */ ([]);
  let timer = 0;
  let isShowing = false;

  /** @param {State} past @param {boolean} isFirst */
  function showAgain(past, isFirst) {
    const hold = isFirst ? null : holdOf(past);
    // Any caption keeps the player from moving meanwhile.
    const caption = hold?.caption ?? t("Replay");
    show({ state: past, caption, isReplaying: true });
    isShowing = true;
    const ms = hold?.ms ?? REPLAY_MS;
    if (Number.isFinite(ms)) timer = setTimeout(next, ms);
  }

  function next() {
    const past = replayed.shift();
    if (past) return showAgain(past, false);
    const before = state?.view?.history.length ?? -1;
    const arrived = queue.shift();
    state = arrived ?? state;
    const moved = arrived?.view && arrived.view.history.length > before;
    const hold = moved ? holdOf(arrived) : null;
    show({ state, caption: hold?.caption ?? null });
    isShowing = Boolean(arrived);
    const ms = hold?.ms ?? FRAME_MS;
    if (arrived && Number.isFinite(ms)) timer = setTimeout(next, ms);
  }

  return {
    /** @param {State} latest */
    add(latest) {
      const isUnhurried = latest.view && holdOf(latest)?.unhurried;
      const most = isUnhurried ? MOST_QUEUED_UNHURRIED : MOST_QUEUED;
      if (queue.length >= most) queue.length = 0;
      queue.push(latest);
      if (!isShowing) next();
    },
    /** Show some past versions, and then the present. @param {State[]} _ */
    replay([first, ...later]) {
      clearTimeout(timer);
      replayed = later;
      showAgain(first, true);
    },
    goOn() {
      clearTimeout(timer);
      next();
    },
    stop: () => clearTimeout(timer),
  };
}
