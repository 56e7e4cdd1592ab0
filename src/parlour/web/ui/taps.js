// A control ignores a press that began before it appeared, or just after.

// Nobody sees a control and reaches it as quickly as this.
const REACTION_MS = 200;
// A double tap is at most this slow, and its two taps at most this far apart.
const DOUBLE_TAP_MS = 500;
const REACH_PX = 24;
// A board that judges presses by their place is marked `data-control`.
const CONTROLS = /* data */ "a, button, label, dialog, [data-control]";

/** When each control began, or will begin, to take presses. */
const readyAt = new WeakMap();

/** For the second click of each double tap, the first. */
const firstTaps = new WeakMap();

/**
 * Return the tap that a click is the second half of, if it is.
 * @param {MouseEvent} click @returns {MouseEvent | undefined}
 */
export const firstTapOf = (click) => firstTaps.get(click);

/** What a person would call a control. @param {Element | null} [control] */
const labelOf = (control) =>
  control?.matches("a, button") &&
  (control.getAttribute("aria-label") ?? control.textContent);

/** Make a control wait before it takes presses. @param {Element} control */
function hold(control, /** @type {number} */ ms) {
  const isHeld = control.hasAttribute("data-early");
  // A control that has this attribute of its own knows when it takes presses.
  if (!isHeld && control.hasAttribute("aria-disabled")) return;
  const ready = performance.now() + ms;
  readyAt.set(control, ready);
  if (!ms) return;
  control.setAttribute("data-early", "");
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => {
    if (readyAt.get(control) !== ready) return;
    control.removeAttribute("data-early");
    control.removeAttribute("aria-disabled");
  }, ms);
}

/** Have the control that took a tap ignore the second half of a double tap. */
export function ignoreSecondTap(/** @type {MouseEvent} */ click) {
  const control = /** @type {Element} */ (click.currentTarget);
  if (click.detail) hold(control, DOUBLE_TAP_MS);
}

/** @param {Element} control @param {PointerEvent} press */
function isInReach(control, { clientX: x, clientY: y }) {
  // A dialog slides in, so nothing in it is in its place yet.
  if (control.matches("dialog")) return true;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return Math.max(left - x, x - right, top - y, y - bottom) < REACH_PX;
}

/**
 * Whether a press came too early for its target.
 * @param {{target: unknown, timeStamp: number}} press
 */
export function isEarly({ target, timeStamp }) {
  let node = /** @type {Element | null} */ (target);
  while (node && !(readyAt.get(node) > timeStamp)) node = node.parentElement;
  return node !== null;
}

/** Note when each control appears, and drop the clicks that came too early. */
export function guardTaps() {
  /** The latest press, unless a key, a drag or a scroll has come since. */
  let press = /** @type {PointerEvent | null} */ (null);
  /** @type {{control?: Element | null, label?: unknown}} */
  let pressed = {};
  let lastTap = /** @type {MouseEvent | null} */ (null);

  /** @param {PointerEvent} at */
  function under(at) {
    const element = document.elementFromPoint(at.clientX, at.clientY);
    const control = element?.closest(CONTROLS);
    return { control, label: labelOf(control) };
  }

  /** Whether another control, or another label, has come under the finger. */
  function hasChanged(/** @type {PointerEvent} */ at) {
    if (performance.now() > at.timeStamp + 2 * DOUBLE_TAP_MS) return false;
    const before = pressed;
    pressed = under(at);
    return pressed.control !== before.control || pressed.label !== before.label;
  }

  function noteControls() {
    // A control also appears by moving, being uncovered or changing its label.
    // A phone gives a tap that hits nothing to a control close by.
    const isChanged = press && hasChanged(press);
    const waits = [...document.querySelectorAll(CONTROLS)].map((control) => {
      const isNew = !readyAt.has(control);
      const isNear = press && (isNew || isChanged) && isInReach(control, press);
      const isUnder = !pressed.control || pressed.control === control;
      if (isNear && (isNew || isUnder)) return { control, ms: DOUBLE_TAP_MS };
      return isNew && { control, ms: press ? REACTION_MS : 0 };
    });
    // All are measured before any is marked, so the page is laid out once.
    for (const wait of waits) if (wait) hold(wait.control, wait.ms);
  }

  /** @param {MouseEvent} click */
  function dropIfEarly(click) {
    // A click that a key or a screen reader made had no press.
    if (!click.detail || !press) return;
    if (lastTap && press.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS) {
      const apart = Math.hypot(click.x - lastTap.x, click.y - lastTap.y);
      if (apart < REACH_PX) firstTaps.set(click, lastTap);
    }
    lastTap = click;
    if (!isEarly({ target: click.target, timeStamp: press.timeStamp })) return;
    click.preventDefault();
    click.stopPropagation();
  }

  /** @param {PointerEvent} event */
  function notePress(event) {
    press = event;
    pressed = under(event);
  }

  /** A drag is no half of a double tap. @param {PointerEvent} event */
  function noteDrag({ buttons, x, y }) {
    if (!buttons || !press) return;
    if (Math.hypot(x - press.x, y - press.y) > REACH_PX) forget();
  }

  function forget() {
    press = lastTap = null;
  }

  const first = { capture: true, passive: true };
  addEventListener("pointermove", noteDrag, first);
  addEventListener("pointerdown", notePress, first);
  addEventListener("click", dropIfEarly, true);
  for (const type of ["keydown", "pointercancel", "wheel"]) {
    addEventListener(type, forget, first);
  }
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(noteControls).observe(document.body, changes);
}
