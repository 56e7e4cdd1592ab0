// Arriving by an alert: at its table, as the player whom it was for.
import { fromHere } from "../../ui/address.js";
import { useEffect } from "../../ui/html.js";
import { mayBecome } from "../pins.js";
import { activePlayer, devicePlayers, keepPlayer } from "../players.js";

/** @param {string} id @param {string} code */
async function openAs(id, code) {
  const here = fromHere();
  const player = devicePlayers().find((each) => `${each.id}` === id);
  if (player && player !== activePlayer()) {
    if (!(await mayBecome(player))) return here.replace("#");
    // The switch is made at once, and only the server's word on it is slow.
    keepPlayer(player, true);
  }
  here.replace(`#${code}`);
}

/** @param {{id: string, code: string}} props */
export function TappedAlert({ id, code }) {
  useEffect(() => void openAs(id, code), []);
  return null;
}
