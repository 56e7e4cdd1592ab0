// Arriving by a player's link.
import { BAD_TOKEN, statusOf } from "../../net/api.js";
import { html } from "../../ui/html.js";
import {
  getMe,
  keepPlayer,
  lostPlayers,
  removePlayer,
  UNNAMED,
} from "../players.js";
import { Page } from "./frame.js";
import { Home } from "./home.js";

const voidLink = html`
  <${Page} title="This link does not work">
    <div class="card stack">
      <p>
        It is cut short, or a newer one was made, or its player was forgotten.
        Whoever runs this server can print a new one with
        ${" "}<code>parlour players</code>.
      </p>
      <a class="button" href="#">Go to the games</a>
    </div>
  <//>`;

/**
 * Put a link's player on this device, and return the screen to show.
 * @param {string | undefined} token
 * @param {import("../../ui/address.js").Here} here
 */
export async function arrive(token, here) {
  if (!token || !/^\w+$/.test(token)) return voidLink;
  let name;
  try {
    ({ name } = await getMe(token));
  } catch (error) {
    if (statusOf(error) === BAD_TOKEN) return voidLink;
    throw error;
  }
  await keepPlayer({ token, name }, true);
  // This is the new link that the notice about the old one asked for.
  const replaced = lostPlayers().filter((player) => player.name === name);
  await Promise.all(replaced.map(removePlayer));
  // The link is a secret: keep it out of sight and out of history.
  here.rewrite("#");
  const welcome = name === UNNAMED ? "Welcome back" : `Welcome back, ${name}`;
  const greeting = `${welcome}. Your games are on this device too now.`;
  return html`<${Home} greeting=${greeting} />`;
}
