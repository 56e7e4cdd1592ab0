// Sending a move until it is answered, even if its table is left meanwhile.
import {
  codeOf,
  postOnce,
  retrying,
  STALE,
  statusOf,
} from "../../net/client.js";
import { reason, useEffect, useRef, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";

// An answer that comes sooner than this needs no word that it is awaited.
const SLOW_MS = 1500;
const UNANSWERED = t("No answer yet. Still sending your move… Keep this open.");

/**
 * Return a way to play a move, and what to say while its answer is slow.
 * @param {Pick<import("./table.js").AtTable, "state" | "viewer" | "line">}
 *   table
 * @param {(message: string) => void} tell
 */
export function useMoves({ state, viewer, line }, tell) {
  const { code, version, view } = state;
  const [isSlow, setSlow] = useState(false);
  const [storeFault, setStoreFault] = useState("");
  // Ends the wait for the move that is on its way, if there is one.
  const settle = useRef(/** @type {((played: boolean) => void)?} */ (null));
  // The table can show that a move was played although its answer is lost.
  useEffect(() => settle.current?.(true), [view.history.length]);

  /** Say whether the move was played. @param {Place} _ @param {string} move */
  async function play({ token }, move) {
    tell("");
    let isWanted = true;
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    const call = { code, token, brief: true, body: { move, version } };
    const send = () => postOnce("tables/{code}/moves", call);
    /** @param {unknown} error */
    function goesOn(error) {
      if (isWanted)
        setStoreFault(codeOf(error) === "store" ? reason(error) : "");
      return isWanted;
    }
    /** @type {boolean} */
    const isPlayed = await new Promise((resolve) => {
      settle.current = resolve;
      retrying(send, goesOn).then(
        (after) => {
          if (token === viewer?.token)
            line.current?.take(/** @type {State} */ (after));
          resolve(true);
        },
        (error) => {
          if (statusOf(error) === STALE) line.current?.poll();
          if (isWanted) tell(reason(error));
          resolve(false);
        },
      );
    });
    isWanted = false;
    clearTimeout(timer);
    setSlow(false);
    setStoreFault("");
    return isPlayed;
  }
  return { play, delay: storeFault || (isSlow ? UNANSWERED : "") };
}
