// The one hook by which a screen reads from the server.
import { reason, useEffect, useState } from "../ui/html.js";
import { retrying } from "./client.js";

/**
 * Call `load` whenever `about` changes, and again until the server answers.
 * `data` is the answer about just this, and `latest` the last answer of all.
 * @template T
 * @param {(() => Promise<T>) | null | undefined | false} load
 *   Without one, nothing is asked.
 * @param {unknown[]} about All that the answer rests on, compared as JSON.
 * @param {{after?: number, every?: number, until?(data: T): unknown}} options
 *   Milliseconds to wait for more changes first, and between readings.
 */
export function useRead(load, about, { after = 0, every = 0, until } = {}) {
  const key = load ? JSON.stringify(about) : null;
  const [round, setRound] = useState(0);
  const [got, setGot] = useState({
    key: /** @type {string | null} */ (null),
    latest: /** @type {T | null} */ (null),
  });
  const [failed, setFailed] = useState(
    /** @type {{key: string | null, error: unknown} | null} */ (null),
  );

  useEffect(() => {
    if (!load) return;
    let isWanted = true;
    let timer = setTimeout(read, after);
    /** @param {unknown} error */
    function fail(error) {
      if (isWanted) setFailed({ key, error });
      return isWanted;
    }
    async function read() {
      if (!load) return;
      try {
        const latest = await retrying(load, fail);
        if (!isWanted) return;
        setGot({ key, latest });
        setFailed(null);
        if (every && !until?.(latest)) timer = setTimeout(readIfSeen, every);
      } catch (error) {
        fail(error);
      }
    }
    function readIfSeen() {
      if (document.hidden) timer = setTimeout(readIfSeen, every);
      else read();
    }
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key, round]);

  const error = failed?.key === key ? failed.error : null;
  return {
    data: key !== null && got.key === key ? got.latest : null,
    latest: got.latest,
    error,
    problem: error ? reason(error) : "",
    /** Ask again now. The old answer stays until the new one comes. */
    reload() {
      setFailed(null);
      setRound((count) => count + 1);
    },
  };
}
