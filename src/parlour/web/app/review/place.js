// The place in a review, which the address and the history keep.
import { fromHere } from "../../ui/address.js";
import { useEffect, useLayoutEffect, useState } from "../../ui/html.js";

// Safari limits how often the address may change, and a drag is fast.
const KEEP_PLACE_MS = 300;
const STEP_AT_END = /\/(\d*)$/;

/** The address of a step; 0 is the overview. @param {number} step */
export function linkTo(step) {
  // An id can be all digits, but it never follows a second slash.
  const [kind, id] = location.hash.slice(1).split("/");
  const review = kind === "review" ? `review/${id}` : "turn";
  return new URL(`#${review}${step ? `/${step}` : ""}`, location.href).href;
}

/** @param {number} last The number of the last turn. */
export function usePlace(last) {
  const within = (/** @type {number} */ to) => Math.max(0, Math.min(last, to));
  const [step, setStep] = useState(() => {
    const tail = location.hash.replace(/^#review\/\w+/, "");
    return within(Number(tail.match(STEP_AT_END)?.[1] ?? 0));
  });
  const [trying, setTrying] = useState(Boolean(history.state?.trying));
  const keep = () => history.replaceState(history.state, "", linkTo(step));

  useLayoutEffect(() => {
    const timer = setTimeout(fromHere().rewrite, KEEP_PLACE_MS, linkTo(step));
    return () => clearTimeout(timer);
  }, [step]);
  useEffect(() => {
    const follow = () => setTrying(Boolean(history.state?.trying));
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  return {
    step,
    trying,
    /** Write the address now, since the screen is about to be left. */
    keep,
    go: (/** @type {number} */ to) => setStep(within(to)),
    /** A try is a page of the history, so that Back ends it. */
    startTrying() {
      if (history.state?.trying) return;
      keep();
      history.pushState({ trying: true }, "");
      setTrying(true);
    },
    stopTrying: () => history.state?.trying && history.back(),
  };
}
