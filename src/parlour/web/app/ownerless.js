// What was begun offline on a device that had no player yet. Only the server
// can make a player, so the changes wait in nobody's outbox until it does.
import { retrying } from "../net/client.js";
import { discard, queue, unsentChanges } from "../store/outbox.js";
import { batch, effect } from "../vendor/signals.js";
import { activePlayer, asPlayer } from "./players.js";
import { NOBODY } from "./seats.js";

/** @param {string} token */
function handOver(token) {
  for (const change of unsentChanges(NOBODY)) {
    const { id, opens, call } = change;
    const body = opens ? { ...call.body, player: token } : call.body;
    queue(token, { ...change, call: { ...call, body } });
    discard(NOBODY, id);
  }
}

/** Give nobody's changes to the next active player, making one if need be. */
export function findOwner() {
  const stop = effect(() => {
    const token = activePlayer()?.token;
    if (token === undefined) return;
    batch(() => handOver(token));
    queueMicrotask(() => stop());
  });
  // If the server refuses, as a private one does, they wait for an invitation.
  retrying(
    () => asPlayer(null, async () => {}),
    () => unsentChanges(NOBODY).length,
  ).catch(() => {});
}
