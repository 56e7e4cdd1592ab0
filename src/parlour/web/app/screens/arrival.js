// Arriving by a player's link.
import { BAD_TOKEN, get, nullIf } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { fromHere } from "../../ui/address.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { pinOf } from "../pins.js";
import { keepPlayer, lostPlayers, removePlayer, UNNAMED } from "../players.js";
import { Loading, Message } from "./frame.js";
import { Home } from "./home.js";

/**
 * Put a link's player on this device, and return their name if there is one.
 * @param {string} token @param {import("../../ui/address.js").Here} here
 */
async function arrive(token, here) {
  if (!/^\w+$/.test(token)) return { name: null };
  const me = await get("me", { token }).catch(nullIf(BAD_TOKEN));
  if (!me) return { name: null };
  await keepPlayer({ token, name: me.name, id: me.id }, true);
  // The link is the way back for a teacher who has forgotten their PIN.
  pinOf(token).set(null);
  // This is the new link that the notice about the old one asked for.
  const replaced = lostPlayers().filter(({ name }) => name === me.name);
  await Promise.all(replaced.map(removePlayer));
  // The link is a secret: keep it out of sight and out of history.
  here.rewrite("#");
  return me;
}

/** @param {{rest?: string}} props */
export function Arrival({ rest: token = "" }) {
  const here = fromHere();
  const { data, problem } = useRead(() => arrive(token, here), []);
  if (!data) return html`<${Loading} problem=${problem} />`;
  const { name } = data;
  if (name === null) {
    const why = t(
      "It is cut short, or a newer one was made, or its player was " +
        "forgotten. Whoever runs this server can print a new one with the " +
        "command “parlour players”.",
    );
    return html`
      <${Message} title=${t("This link does not work")} text=${why} />`;
  }
  const greeting =
    name === UNNAMED
      ? t("Welcome back. Your games are on this device too now.")
      : t("Welcome back, {name}. Your games are on this device too now.", {
          name,
        });
  return html`<${Home} greeting=${greeting} />`;
}
