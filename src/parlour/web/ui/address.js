// Changing the address after a wait, during which the person may have left.

/** @typedef {ReturnType<typeof fromHere>} Here */

/**
 * Return ways to leave the present address, which do nothing once the page is
 * at another. Call this before the wait. It compares addresses because a
 * screen is still shown for a moment after its address has gone.
 */
export function fromHere() {
  const here = location.hash;
  /** @param {(to: string) => void} change */
  const ifStillHere = (change) => (/** @type {string} */ to) => {
    if (location.hash === here) change(to);
  };
  return {
    /** Show another screen, from which Back returns. */
    go: ifStillHere((to) => location.assign(to)),
    /** Show another screen in this one's place. */
    replace: ifStillHere((to) => location.replace(to)),
    /** Give this screen another address. */
    rewrite: ifStillHere((to) => history.replaceState(history.state, "", to)),
  };
}
