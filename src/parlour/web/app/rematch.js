// Going on to a rematch: by a tap, or by itself on a screen that only watches.
import { useRead } from "../net/read.js";
import { fromHere } from "../ui/address.js";
import { useEffect, useState } from "../ui/html.js";
import { lookAt } from "./seats.js";

// Long enough to read a result, and to choose to stay with it.
const LATE_MS = 6000;

/**
 * Return how a table's rematch stands, and take a screen with no seat to one
 * that is not over, since nobody may be at that screen.
 * @param {State} state @param {boolean} isSeated
 */
export function useRematch({ rematch }, isSeated) {
  const [cameLate] = useState(Boolean(rematch));
  const [isStaying, setStaying] = useState(false);
  const { data } = useRead(
    rematch ? () => lookAt(rematch, null) : null,
    [rematch],
    { every: LATE_MS, until: (next) => next?.status === "over" },
  );
  const isOn = data !== null && data.status !== "over";
  const isFollowing = isOn && !isSeated && !isStaying;
  useEffect(() => {
    if (!isFollowing) return;
    // In place of this one, or Back would lead here and on again.
    const here = fromHere();
    const go = () => here.replace(`#${rematch}`);
    const timer = setTimeout(go, cameLate ? LATE_MS : 0);
    return () => clearTimeout(timer);
  }, [isFollowing]);
  return {
    isOn,
    isFollowing,
    stay: () => cameLate && setStaying(true),
  };
}
