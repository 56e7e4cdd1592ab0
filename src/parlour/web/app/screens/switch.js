// Offering to switch to the player on this device whom something belongs to.
import { useRead } from "../../net/read.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { mayBecome } from "../pins.js";
import { activePlayer, devicePlayers, keepPlayer, nameOf } from "../players.js";

/** @typedef {import("../players.js").DevicePlayer} DevicePlayer */

/**
 * Return the first of this device's other players that passes a test, once
 * the server has said.
 * @param {((player: DevicePlayer) => Promise<unknown>) | false} owns
 *   Without one, nobody is looked for.
 * @param {unknown[]} about All else that the answer rests on.
 */
export function useOwner(owns, about) {
  const others = devicePlayers().filter((player) => player !== activePlayer());
  async function find() {
    for (const player of others) {
      if (owns && (await owns(player))) return player;
    }
    return null;
  }
  return useRead(owns && find, [others, ...about]).data;
}

/** @param {{player: DevicePlayer}} props */
export function SwitchButton({ player }) {
  async function become() {
    if (await mayBecome(player)) await keepPlayer(player, true);
  }
  return html`
    <button type="button" onClick=${become}>
      ${t("Switch to {name}", { name: nameOf(player) })}
    </button>`;
}
