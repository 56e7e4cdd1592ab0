// Keeping up with a table: by socket when it works, by polling when not.
import { BAD_TOKEN, NOT_FOUND, call, statusOf } from "./api.js";

const TICK_MS = 700;
const RECONNECT_MS = 4000;
// The server sends a heartbeat every ten seconds.
const SILENCE_MS = 14000;

/**
 * Follow a table until `stop` is called.
 * @param {string} code @param {string | null} token
 * @param {{onState(state: State): void, onConnected(seats: number[]): void,
 *   onTrouble(error: unknown): void, onRefused(status: number): void}} to
 *   `onTrouble` is given null once all is well.
 */
export function follow(code, token, to) {
  /** @type {WebSocket | null} */
  let socket = null;
  let [version, dialled, heard] = [-1, 0, 0];
  let [live, polling, stopped] = [false, false, false];

  /** @param {State | {version: number, connected: number[]}} message */
  function take(message) {
    if (stopped) return;
    to.onTrouble(null);
    if ("connected" in message) to.onConnected(message.connected);
    else if (message.version > version) {
      version = message.version;
      to.onState(message);
    }
  }

  function hangUp() {
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    [socket, live] = [null, false];
  }

  function dial() {
    hangUp();
    dialled = heard = Date.now();
    const url = new URL(`api/tables/${code}/live`, location.href);
    try {
      socket = new WebSocket(url.href.replace(/^http/, "ws"));
    } catch {
      return;
    }
    socket.onopen = () => socket?.send(JSON.stringify({ token, pulse: true }));
    socket.onclose = hangUp;
    socket.onmessage = ({ data }) => {
      [live, heard] = [true, Date.now()];
      take(JSON.parse(data));
    };
  }

  async function poll() {
    if (polling) return;
    polling = true;
    try {
      const pulse = await call(`/${code}/pulse`, token);
      // A server that was restored from a backup is behind us.
      if (pulse.version !== version) {
        const known = version;
        const state = await call(`/${code}`, token);
        if (version === known && state.version < known) version = -1;
        take(state);
      }
      if (!live) take(pulse);
    } catch (error) {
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
    if (!socket && Date.now() - dialled > RECONNECT_MS) dial();
    if (!live) poll();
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
