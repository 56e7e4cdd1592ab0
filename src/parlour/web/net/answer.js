// The server's answer to a question that changes as someone works.
import { reason, useEffect, useState } from "../ui/html.js";
import { request } from "./api.js";
import { mayPass } from "./client.js";

const RETRY_MS = 1500;

export { mayPass };

/**
 * Post `body` whenever it changes, until the server is reached. `answer` is to
 * this very body, and `latest` to any. A null body asks nothing.
 * @param {string} path @param {object | null} body
 * @param {{after?: number, token?: string | null, about?: unknown}} options
 *   Milliseconds to wait for more changes; and what else the answer rests on.
 */
export function useAnswer(path, body, { after = 0, token, about } = {}) {
  const key = body && JSON.stringify([path, body, about]);
  const [got, setGot] = useState({
    key: /** @type {string | null} */ (null),
    latest: /** @type {any} */ (null),
    problem: "",
  });
  useEffect(() => {
    if (!body) return;
    let wanted = true;
    async function ask() {
      if (!wanted || !body) return;
      try {
        const latest = await request(path, token, body);
        if (wanted) setGot({ key, latest, problem: "" });
      } catch (error) {
        if (wanted) setGot((old) => ({ ...old, key, problem: reason(error) }));
        if (mayPass(error)) setTimeout(ask, RETRY_MS);
      }
    }
    setTimeout(ask, after);
    return () => {
      wanted = false;
    };
  }, [key]);
  const isFresh = key !== null && got.key === key;
  return {
    answer: isFresh && !got.problem ? got.latest : null,
    latest: got.latest,
    problem: isFresh ? got.problem : "",
  };
}
