// Where the app runs: on a server, or in this browser.
import { HAS_SERVER } from "../ui/site-mark.js";

export { HAS_SERVER };

/** @type {OpenSocket} */
function openWebSocket(address, greeting, { onText, onClose }) {
  const url = new URL(address, location.href);
  const socket = new WebSocket(url.href.replace(/^http/, "ws"));
  socket.onopen = () => socket.send(greeting);
  socket.onmessage = ({ data }) => onText(data);
  socket.onclose = onClose;
  return () => {
    socket.onmessage = socket.onclose = null;
    socket.close();
  };
}

// Safari mishandles an `await` at the top of a module, so each call waits.
const inBrowser = HAS_SERVER ? null : import("../browser/connection.js");

/** Call the app. Only `client.js` does. @type {Fetch} */
export const fetchApi = async (address, call) =>
  inBrowser ? (await inBrowser).fetchApi(address, call) : fetch(address, call);

/** Open a socket to the app. Only `live.js` does. @type {OpenSocket} */
export function openSocket(...call) {
  if (!inBrowser) return openWebSocket(...call);
  // If it cannot be opened, polls take its place.
  const opened = inBrowser.then((c) => c.openSocket(...call)).catch(() => null);
  return () => opened.then((close) => close?.());
}
