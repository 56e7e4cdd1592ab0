// Signing a pupil out of a shared device when they have walked away from it.
import { storedHere } from "../store/stored.js";
import { effect } from "../vendor/signals.js";
import { activePlayer, keepPlayer, removePlayer } from "./players.js";

const IDLE_MS = 10 * 60 * 1000;
const CHECK_MS = 15000;
/** When a guest last pressed something, in any tab. */
const pressedAt = storedHere("guest-pressed-at", 0);

/**
 * Make a pupil the active player, for as long as they keep playing.
 * @param {import("./players.js").DevicePlayer} pupil
 */
export function signInAsGuest(pupil) {
  pressedAt.set(Date.now());
  return keepPlayer({ ...pupil, isGuest: true }, true);
}

function signOutIfIdle() {
  const player = activePlayer();
  if (!player?.isGuest || Date.now() - pressedAt.value < IDLE_MS) return;
  removePlayer(player);
}

/** When a pupil is signed out, on whatever screen, ask for a code again. */
function followSignOuts() {
  let wasPupil = false;
  effect(() => {
    const player = activePlayer();
    // A card's or a class's link may be opening, and already leads there.
    const isThere = /^#class(\/|$)/.test(location.hash);
    if (wasPupil && !player && !isThere) location.replace("#class");
    wasPupil = Boolean(player?.class_id);
  });
}

/** Sign a guest out after a time with no press, from now on. */
export function watchGuests() {
  function press() {
    // A device that slept ran no timer, and its next press may be another's.
    signOutIfIdle();
    if (activePlayer()?.isGuest) pressedAt.set(Date.now());
  }
  followSignOuts();
  addEventListener("pointerdown", press, true);
  addEventListener("keydown", press, true);
  setInterval(signOutIfIdle, CHECK_MS);
  signOutIfIdle();
}
