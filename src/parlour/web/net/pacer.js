// A queue that shows each version of a table for long enough to be seen.

// Further behind than this, catching up matters more than watching.
const MOST_QUEUED = 6;
// For someone who takes their time, the computer can get whole turns ahead.
const MOST_QUEUED_UNHURRIED = 200;
// Enough for the screen to draw a version before the next replaces it.
const FRAME_MS = 60;

/** @typedef {{state: State | null, caption: string | null}} Shown */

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
  let timer = 0;
  let isShowing = false;

  function next() {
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
    goOn() {
      clearTimeout(timer);
      next();
    },
    stop: () => clearTimeout(timer),
  };
}
