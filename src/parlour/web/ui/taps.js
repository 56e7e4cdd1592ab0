// Keeping a tap that was meant for one screen from landing on the next.

// A double tap is at most this slow, and its two taps at most this far apart.
const SHIELD_MS = 500;
const REACH_PX = 24;
// On a slow network, what a tap leads to can take this long to come.
const WATCH_MS = 8000;
const CONTROLS = "a, button, input, select, label, dialog";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{control: Element | null, text: string}} Sight */

/** What lies under a point. @param {MouseEvent} tap @returns {Sight} */
function lookUnder({ clientX, clientY }) {
  const all = document.elementsFromPoint(clientX, clientY);
  const top = all.find((element) => !element.matches(".shield"));
  const control = top?.closest(CONTROLS) ?? null;
  const isLabelled = control?.matches("a, button");
  return { control, text: isLabelled ? (control?.textContent ?? "") : "" };
}

/**
 * Return where the second half of a double tap could do harm.
 * @param {MouseEvent} tap @param {Sight} before @param {Sight} now
 * @returns {Box}
 */
function dangerZone({ clientX, clientY }, before, now) {
  // A control that only changed its label has the same neighbours as before.
  const reach = before.control === now.control ? 0 : REACH_PX;
  const own = now.control?.matches("dialog")
    ? undefined
    : now.control?.getBoundingClientRect();
  return {
    left: Math.min(clientX - reach, own?.left ?? Infinity),
    top: Math.min(clientY - reach, own?.top ?? Infinity),
    right: Math.max(clientX + reach, own?.right ?? -Infinity),
    bottom: Math.max(clientY + reach, own?.bottom ?? -Infinity),
  };
}

/** Lay an unseen element over a box, for a moment. @param {Box} box */
function shield({ left, top, right, bottom }) {
  const cover = document.createElement("div");
  cover.className = "shield";
  Object.assign(cover.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${right - left}px`,
    height: `${bottom - top}px`,
  });
  // Only what is inside an open sheet can lie over it.
  const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
  (sheet ?? document.body).append(cover);
  setTimeout(() => cover.remove(), SHIELD_MS);
}

/** Whatever appears under the last tap ignores taps for half a second. */
export function guardTaps() {
  /** @type {{tap: MouseEvent, sight: Sight} | null} */
  let last = null;
  /** @type {{box: Box, until: number} | null} */
  let closed = null;

  // A sheet that is sliding in carries its shield along, so go by position.
  /** @param {MouseEvent} event */
  function isShielded({ clientX: x, clientY: y }) {
    if (!closed || performance.now() > closed.until) return false;
    const { left, top, right, bottom } = closed.box;
    return left <= x && x <= right && top <= y && y <= bottom;
  }

  /** @param {MouseEvent} event */
  function onPress(event) {
    // A click that a key made has no position.
    if (event.type === "click" && !event.detail) return;
    if (isShielded(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      last = { tap: event, sight: lookUnder(event) };
    } else {
      // A press elsewhere shows that the person has seen the new screen.
      last = null;
      closed = null;
      for (const cover of document.querySelectorAll(".shield")) cover.remove();
    }
  }

  function onChange() {
    if (!last || performance.now() - last.tap.timeStamp > WATCH_MS) return;
    const [before, now] = [last.sight, lookUnder(last.tap)];
    if (now.control === before.control && now.text === before.text) return;
    last.sight = now;
    const box = dangerZone(last.tap, before, now);
    closed = { box, until: performance.now() + SHIELD_MS };
    shield(box);
  }

  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onPress, { capture: true });
  new MutationObserver(onChange).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
  });
}
