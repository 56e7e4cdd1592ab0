// Going on to a rematch: by a tap, or by itself on a screen that only watches.
import { fromHere } from "../ui/address.js";
import { useEffect, useState } from "../ui/html.js";
import { keepTickets, ticketsFor } from "./memory.js";

// Long enough to read a result, and to choose to stay with it.
const LATE_MS = 6000;

/** Carry a table's tickets over to its rematch, where they may hold seats. */
export function carryTickets(
  /** @type {string} */ code,
  /** @type {string} */ rematch,
) {
  if (ticketsFor(rematch).length) return;
  const carried = ticketsFor(code).map((held) => ({ ...held, carried: true }));
  keepTickets(rematch, carried);
}

/** @param {string} code @param {string} rematch */
export function goToRematch(code, rematch, here = fromHere()) {
  carryTickets(code, rematch);
  here.go(`#${rematch}`);
}

/**
 * Take a screen with no seat to the rematch, since nobody may be at it.
 * Return whether that is about to happen, and a way to stop it.
 * @param {State} state @param {boolean} seated
 */
export function useFollowing({ code, rematch }, seated) {
  const [cameLate] = useState(Boolean(rematch));
  const [staying, setStaying] = useState(false);
  const following = Boolean(rematch) && !seated && !staying;
  useEffect(() => {
    if (!rematch) return;
    carryTickets(code, rematch);
    if (!following) return;
    // In place of this one, or Back would lead here and on again.
    const here = fromHere();
    const go = () => here.replace(`#${rematch}`);
    const timer = setTimeout(go, cameLate ? LATE_MS : 0);
    return () => clearTimeout(timer);
  }, [rematch, following]);
  return { following, stay: () => cameLate && setStaying(true) };
}
