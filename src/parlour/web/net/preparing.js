// Waiting while the server compiles its engine, which can take minutes.
import { useEffect, useRef } from "../ui/html.js";
import { t } from "../ui/words.js";
import { retrying, statusOf, UNREACHABLE } from "./client.js";

export const PREPARING = t(
  "The computer is getting ready. This happens once, and takes about half " +
    "a minute.",
);

/**
 * Return a function that makes a call, and makes it again whenever the page
 * or a proxy gave up on it while the server was preparing.
 * @param {boolean} preparing
 */
export function usePatience(preparing) {
  const preparedAt = useRef(0);
  useEffect(() => {
    if (!preparing) return;
    preparedAt.current = Infinity;
    // This also stops the asking of a screen that has closed.
    return () => {
      preparedAt.current = Date.now();
    };
  }, [preparing]);

  /** @template T @param {() => Promise<T>} call */
  function patiently(call) {
    let started = 0;
    function timed() {
      started = Date.now();
      return call();
    }
    return retrying(
      timed,
      (error) =>
        statusOf(error) === UNREACHABLE && preparedAt.current > started,
    );
  }
  return patiently;
}
