// Waiting while the server compiles its engine, which can take minutes.
import { useEffect, useRef } from "../ui/html.js";
import { statusOf, UNREACHABLE } from "./api.js";

const RETRY_MS = 1000;

export const PREPARING =
  "The computer is getting ready. This happens once, and takes about half " +
  "a minute.";

/**
 * Return a function that makes a call, and makes it again whenever the page
 * or a proxy gave up on it while the server was preparing.
 * @param {boolean} preparing
 */
export function usePatience(preparing) {
  const server = useRef({ preparing, lastPreparing: 0 }).current;
  if (server.preparing) server.lastPreparing = Date.now();
  server.preparing = preparing;
  useEffect(() => {
    // A screen that has closed hears no more, and must stop asking.
    return () => {
      server.preparing = false;
    };
  }, []);

  /** @template T @param {() => Promise<T>} call @returns {Promise<T>} */
  async function patiently(call) {
    const started = Date.now();
    try {
      return await call();
    } catch (error) {
      const waited = server.preparing || server.lastPreparing > started;
      if (!waited || statusOf(error) !== UNREACHABLE) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      return patiently(call);
    }
  }
  return patiently;
}
