// The place in a review, which the address and the history keep.
import { useEffect, useLayoutEffect, useState } from "../../ui/html.js";

// Safari limits how often the address may change, and a drag is fast.
const KEEP_PLACE_MS = 300;
// An id can be all digits, so the step is what follows it.
const ADDRESS = /^(#review\/\w+)?(?:.*\/(\d+)$)?/;

/** The address of a step; 0 is the overview. @param {number} step */
export function linkTo(step) {
  const review = location.hash.match(ADDRESS)?.[1] ?? "#turn";
  return new URL(step ? `${review}/${step}` : review, location.href).href;
}

/**
 * @param {number} last The number of the last turn.
 * @param {number[]} usual The seats whose mistakes are followed at first.
 */
export function usePlace(last, usual) {
  const within = (/** @type {number} */ to) => Math.max(0, Math.min(last, to));
  const linked = Number(location.hash.match(ADDRESS)?.[2] ?? 0);
  const [step, setStep] = useState(within(linked));
  const [kept, setKept] = useState(history.state);

  /** Write the place now, with any changes. @param {object} [changes] */
  function keep(changes) {
    history.replaceState({ ...history.state, ...changes }, "", linkTo(step));
    setKept(history.state);
  }
  useLayoutEffect(() => {
    const here = location.href;
    const keepIfHere = () => location.href === here && keep();
    const timer = setTimeout(keepIfHere, KEEP_PLACE_MS);
    return () => clearTimeout(timer);
  }, [step]);
  useEffect(() => {
    const follow = () => setKept(history.state);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  return {
    step,
    trying: Boolean(kept?.trying),
    followed: /** @type {number[]} */ (kept?.followed ?? usual),
    keep,
    go: (/** @type {number} */ to) => setStep(within(to)),
    follow: (/** @type {number[]} */ followed) => keep({ followed }),
    /** A try is a page of the history, so that Back ends it. */
    startTrying() {
      if (history.state?.trying) return;
      keep();
      history.pushState(history.state, "");
      keep({ trying: true });
    },
    stopTrying: () => history.state?.trying && history.back(),
  };
}
