// Leaving a table for good: closing it, giving up a seat, resigning, or ending
// the wait for someone who has left.
import { leavingSheet } from "../../games/routes.js";
import { BAD_TOKEN, get, nullIf, postAgain, STALE } from "../../net/client.js";
import { ask } from "../../ui/question.js";
import { t } from "../../ui/words.js";
import { activePlayer } from "../players.js";
import { seatToken } from "../seats.js";

/** Whether the game ends if one more player is out. @param {State} _ */
export const isDuel = ({ players, resigned }) =>
  players.length - resigned.length <= 2;

/** What giving up a game in play costs. @param {State} state */
function cost({ players, can_decline, counts }) {
  if (players.length === 1) return "";
  if (can_decline) return t("Not everyone has moved, so it counts for nobody.");
  return counts
    ? t("You come last, and that counts towards your rating.")
    : t("You come last.");
}

/** Return the route that leaves a table, and its words. @param {State} state */
function wayOut(state) {
  const { status, host, can_decline } = state;
  if (status === "waiting" && host) {
    return {
      route: /** @type {const} */ ("close"),
      title: t("Close this table?"),
      yes: t("Yes, close it"),
      text: t("The game will not be played. Whoever has a seat is told."),
    };
  }
  if (status === "waiting") {
    return {
      route: /** @type {const} */ ("leave"),
      title: t("Leave this table?"),
      yes: t("Yes, leave"),
      text: t("Your seat is freed for someone else."),
    };
  }
  const sequel = isDuel(state)
    ? t("The game ends here.")
    : t("A bot plays on in your seat.");
  return {
    route: /** @type {const} */ ("resign"),
    title: can_decline ? t("Decline the game?") : t("Resign?"),
    yes: can_decline ? t("Yes, decline") : t("Yes, resign"),
    text: `${cost(state)} ${sequel}`,
  };
}

/**
 * Ask, and then leave. On a shared device, `title` says who is leaving.
 * @param {State} state @param {string | null} token @param {string} [title]
 */
export function askToQuit(state, token, title) {
  const { code, status } = state;
  const { route, ...way } = wayOut(state);
  const no = status === "waiting" ? t("Stay") : t("Play on");
  // The token is void already if an earlier try only lost its answer.
  const onYes = () =>
    postAgain(`tables/{code}/${route}`, { code, token }).catch(
      nullIf(BAD_TOKEN),
    );
  return ask({ ...way, title: title ?? way.title, no, onYes });
}

/**
 * Ask, and then put out the person who has not moved for two weeks.
 * @param {State} state @param {string | null} token
 */
export function askToStopWaiting(state, token) {
  const { code, version, players, view, can_decline } = state;
  const { name } = players[view.turn];
  const cost = can_decline
    ? t("Not everyone has moved, so it counts for nobody.")
    : t("{name} has not moved for two weeks, and comes last.", { name });
  const sequel = isDuel(state)
    ? t("The game ends here.")
    : t("A bot plays on in that seat.");
  const call = { code, token, body: { version } };
  return ask({
    title: t("Stop waiting for {name}?", { name }),
    text: `${cost} ${sequel}`,
    yes: isDuel(state) ? t("Yes, end it") : t("Yes, play on"),
    no: t("Keep waiting"),
    // It is stale if that move has come after all, or an answer was lost.
    onYes: () => postAgain("tables/{code}/end", call).catch(nullIf(STALE)),
  });
}

/** Ask to leave a listed game, as it stands now. */
export async function askToQuitListed(
  /** @type {import("../listing.js").Listed} */ listed,
) {
  if (listed.sheet) {
    return ask(await leavingSheet(listed, activePlayer()?.token ?? ""));
  }
  const { code } = listed;
  const token = seatToken(code);
  const [state, pulse] = await Promise.all([
    get("tables/{code}", { code, token, brief: true }),
    get("tables/{code}/pulse", { code, token }),
  ]);
  if (state.status === "over") return;
  // Whoever has waited so long must not be the one to lose.
  const askHow = pulse.left ? askToStopWaiting : askToQuit;
  return askHow(/** @type {State} */ (state), token);
}
