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

/** @type {Fetch} */
const fetchFromServer = (address, call) => fetch(address, call);

/** The two ways to reach the app. Only `client.js` and `live.js` use them. */
export const { fetchApi, openSocket } = HAS_SERVER
  ? { fetchApi: fetchFromServer, openSocket: openWebSocket }
  : await import("../browser/connection.js");
