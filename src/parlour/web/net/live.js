// Keeping up with a table or a sheet: by socket, or by polling if that fails.
import { BAD_TOKEN, get, NOT_FOUND, statusOf } from "./client.js";
import { openSocket } from "./host.js";

const TICK_MS = 700;
// The server counts a seat as connected for ten seconds after a poll.
const IDLE_POLL_MS = 2800;
const RECONNECT_MS = 4000;
// The server sends a heartbeat every ten seconds.
const SILENCE_MS = 14000;

/**
 * Follow a table or a sheet until `stop` is called.
 * @template {{version: number}} S
 * @param {`${"tables" | "sheets"}/${string}`} path
 * @param {string | null} token
 * @param {{onState(state: S): void, onPulse?(pulse: Pulse): void,
 *   onTrouble(error: unknown): void, onRefused(status: number): void,
 *   completed?(brief: S, known: S | null): S | null,
 *   isIdle?(state: S): boolean}} to
 *   `onTrouble` is given null once all is well. With `completed`, which makes
 *   a brief state whole, the server is asked for brief states. While a state
 *   `isIdle`, little news is expected, and so polls are fewer.
 * @returns {Line<S>}
 */
export function follow(path, token, to) {
  const [kind, code] = /** @type {["tables" | "sheets", string]} */ (
    path.split("/")
  );
  const takesBrief = Boolean(to.completed);
  /** Closes the socket, if there is one. @type {(() => void) | null} */
  let close = null;
  /** @type {S | null} */
  let known = null;
  // Whether a brief state came that could not be joined to the known one.
  let behind = false;
  let [dialled, heard] = [0, 0];
  // When the last poll was answered; 0 if it failed.
  let polled = 0;
  let [live, polling, stopped] = [false, false, false];

  /** @param {S | Pulse} message */
  function take(message) {
    if (stopped) return;
    to.onTrouble(null);
    if ("connected" in message) return to.onPulse?.(message);
    if (known && message.version <= known.version) return;
    const whole = to.completed ? to.completed(message, known) : message;
    if (whole) {
      known = whole;
      to.onState(whole);
    } else {
      behind = true;
      poll();
    }
  }

  function hangUp() {
    close?.();
    [close, live] = [null, false];
  }

  function dial() {
    hangUp();
    dialled = heard = Date.now();
    const greeting = JSON.stringify({ token, pulse: true, brief: takesBrief });
    try {
      close = openSocket(`api/${path}/live`, greeting, { onText, onClose });
    } catch {
      // Polls take its place.
    }
  }

  /** @param {string} text */
  function onText(text) {
    [live, heard] = [true, Date.now()];
    take(JSON.parse(text));
  }

  function onClose() {
    hangUp();
    poll();
  }

  async function poll() {
    if (polling) return;
    [polling, polled] = [true, 0];
    const wasBehind = behind;
    behind = false;
    try {
      const pulse = await get(`${kind}/{code}/pulse`, { code, token });
      if (pulse.version !== known?.version) {
        const before = known;
        const isNext = before !== null && pulse.version === before.version + 1;
        const brief = (takesBrief && isNext) || undefined;
        const found = await get(`${kind}/{code}`, { code, token, brief });
        const state = /** @type {S} */ (/** @type {unknown} */ (found));
        // A server that was restored from a backup is behind us.
        if (known && known === before && state.version < known.version) {
          known = null;
        }
        take(state);
      }
      if (!live) take(pulse);
      polled = Date.now();
    } catch (error) {
      behind ||= wasBehind;
      const status = statusOf(error);
      if (stopped) return;
      if (status !== BAD_TOKEN && status !== NOT_FOUND) to.onTrouble(error);
      else {
        stop();
        to.onRefused(status);
      }
    } finally {
      polling = false;
    }
  }

  function tick() {
    if (Date.now() - heard > SILENCE_MS) hangUp();
    if (!close && Date.now() - dialled > RECONNECT_MS) dial();
    const isIdle = known !== null && to.isIdle?.(known);
    const isDue = !isIdle || Date.now() - polled > IDLE_POLL_MS;
    if ((!live && isDue) || behind) poll();
  }

  // After sleep a socket can look open and be dead, so trust nothing.
  function wake() {
    if (document.hidden) return;
    dial();
    poll();
  }

  const listening = new AbortController();
  const { signal } = listening;
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  addEventListener("offline", wake, { signal });
  const timer = setInterval(tick, TICK_MS);
  dial();

  function stop() {
    stopped = true;
    listening.abort();
    clearInterval(timer);
    hangUp();
  }

  return { stop, take, poll };
}
