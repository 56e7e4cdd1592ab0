// Changing the address after a wait, during which the person may have left.

/** @typedef {ReturnType<typeof fromHere>} Here */

/**
 * Return ways to leave the present address, which do nothing once the page is
 * at another. Call this before the wait.
 */
export function fromHere() {
  const oldURL = location.href;
  /** @param {"pushState" | "replaceState"} how @param {boolean} leaves */
  const change = (how, leaves) => (/** @type {string} */ to) => {
    if (location.href !== oldURL) return;
    history[how](null, "", to);
    // The screen goes at once, so that no second tap can land on it.
    if (leaves) dispatchEvent(new HashChangeEvent("hashchange", { oldURL }));
  };
  return {
    /** Show another screen, from which Back returns. */
    go: change("pushState", true),
    /** Show another screen in this one's place. */
    replace: change("replaceState", true),
    /** Give this screen another address. */
    rewrite: change("replaceState", false),
  };
}
