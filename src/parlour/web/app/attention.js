// Telling the server that someone is looking at a table, so that it sends no
// alert. A tab that is hidden, asleep or forgotten says nothing, and gets one.

import { post } from "../net/client.js";
import { HAS_SERVER } from "../net/host.js";
import { useEffect, useRef } from "../ui/html.js";

// With no touch for this long, nobody is taken to be at the screen.
const UNWATCHED_MS = 120000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel"];

/** @typedef {{version: number, tokens: string[]}} News */

/**
 * Return the places that a version of a table could be an alert for.
 * @param {State} state @param {Place[]} places @param {boolean} isFirst
 */
function placesCalled({ status, view, players, notices }, places, isFirst) {
  if (players.length < 2) return [];
  if (status === "over") return places;
  if (status === "waiting") return places.filter((p) => p.host && notices[0]);
  const isNewTurn = isFirst || view.history.at(-1)?.seat !== view.turn;
  const mover = players[view.turn].name;
  return places.filter(({ name }) => isNewTurn && name === mover);
}

/** Take a table's alert off this device's screen. @param {string} code */
async function closeAlert(code) {
  const registration = await navigator.serviceWorker?.getRegistration();
  const shown = await registration?.getNotifications?.({ tag: code });
  for (const alert of shown ?? []) alert.close();
}

/**
 * Return what is to be called with each version of a table as it arrives.
 * @param {string} code @param {Place[]} places
 */
export function useAttention(code, places) {
  const { current: known } = useRef({
    places,
    isFirst: true,
    touchedAt: Date.now(),
    // What is on the screen, and has not been touched since it came.
    untouched: /** @type {News | null} */ (null),
  });
  known.places = places;

  /** @param {News} news @param {boolean} sure */
  async function tell(news, sure) {
    const body = { version: news.version, sure };
    const answers = await Promise.all(
      news.tokens.map((token) =>
        // If this is lost, the worst that follows is an alert.
        post("tables/{code}/seen", { code, token, body }).catch(() => null),
      ),
    );
    const isSettled = answers.every((answer) => answer?.waiting === false);
    if (isSettled && known.untouched === news) known.untouched = null;
    await closeAlert(code).catch(() => {});
  }

  function touch() {
    if (document.hidden) return;
    known.touchedAt = Date.now();
    if (known.untouched) tell(known.untouched, true);
    known.untouched = null;
  }

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    for (const type of [...SIGNS_OF_LIFE, "visibilitychange"]) {
      document.addEventListener(type, touch, { signal, passive: true });
    }
    return () => listening.abort();
  }, []);

  return (/** @type {State} */ state) => {
    const { isFirst, touchedAt } = known;
    known.isFirst = false;
    const called = placesCalled(state, known.places, isFirst);
    if (!HAS_SERVER || !called.length) return;
    const tokens = called.map(({ token }) => token);
    known.untouched = { version: state.version, tokens };
    const mayBeWatched = Date.now() - touchedAt < UNWATCHED_MS;
    // Opening the table was a touch. Later, the person may have just left.
    if (mayBeWatched && !document.hidden) tell(known.untouched, isFirst);
  };
}
