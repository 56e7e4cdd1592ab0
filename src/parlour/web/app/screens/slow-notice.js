// The line over a game with people who are elsewhere: what was missed, who has
// left, which game waits next, and the offer of alerts.
import { get } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import {
  html,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "../../ui/html.js";
import { listed, t, tn } from "../../ui/words.js";
import { Action } from "../../ui/write.js";
import { turnAlertsOn, whyNoAlerts } from "../alerts.js";
import { bookmarkAt } from "../bookmarks.js";
import { GAMES } from "../games.js";
import { activePlayer, ownValue } from "../players.js";
import { hasAlerts } from "./alert-switch.js";
import { waitsForMe } from "./game-list.js";
import { Line } from "./notice-line.js";
import { askToStopWaiting, isDuel } from "./quit.js";

/** @typedef {import("./table.js").AtTable & {viewer: Place}} Props */

/**
 * Return the others' moves that this device has not shown to anyone, since the
 * viewer's own last move, and a way to mark them as seen.
 * @param {Props} props
 */
function useMissed({ state: { code, view, seat }, viewer, isReplaying }) {
  const bookmark = bookmarkAt(viewer.player, code);
  const moves = view.history.length;
  const own = view.history.map((step) => step.seat).lastIndexOf(seat ?? -1) + 1;
  const seen = Math.max(own, bookmark.moves);
  // The moves that the screen showed last; none before it has shown any.
  const shown = useRef(/** @type {number | null} */ (null));
  // A phone that wakes gets all that it missed as one version.
  const hasSlept = useRef(false);
  useEffect(() => {
    function note() {
      hasSlept.current = true;
    }
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);
  const isLive = !document.hidden && shown.current === seen;
  const isWatched = isLive && (moves === seen + 1 || !hasSlept.current);
  const markSeen = () => bookmark.moveTo({ moves });
  // An ordinary effect runs late, and the next move could come before it.
  useLayoutEffect(() => {
    if (isReplaying) return;
    if (isWatched) markSeen();
    [shown.current, hasSlept.current] = [moves, document.hidden];
  }, [moves, isReplaying]);
  const isMissed = moves > seen && !isWatched;
  return { steps: isMissed ? view.history.slice(own) : [], markSeen };
}

/** @param {Props & {steps: Step[], onSeen(): void}} props */
function Missed({ state, viewer, replay, steps, onSeen }) {
  const { code, game, players } = state;
  /** @type {Map<number, number>} */
  const points = new Map();
  for (const step of steps) {
    points.set(step.seat, (points.get(step.seat) ?? 0) + step.points);
  }
  const gains = [...points].map(([seat, count]) =>
    t("{name} got {score}", {
      name: players[seat].name,
      score: GAMES[game].score(count),
    }),
  );
  async function show() {
    const call = { code, token: viewer.token };
    const { states } = await get("tables/{code}/missed", call);
    onSeen();
    replay(/** @type {State[]} */ (states));
  }
  const text = t("While you were away, {gains}.", { gains: listed(gains) });
  return html`
    <${Line} text=${text} onClose=${onSeen}>
      <${Action} onRun=${show}>${t("Show me")}<//>
    <//>`;
}

/** @param {Props} props */
function Left({ state, viewer }) {
  const { name } = state.players[state.view.turn];
  return html`
    <${Line} text=${t("{name} has not moved for two weeks.", { name })}>
      <button onClick=${() => askToStopWaiting(state, viewer.token)}>
        ${isDuel(state) ? t("End the game") : t("Stop waiting")}
      </button>
    <//>`;
}

/**
 * Return the active player's other games that wait, the longest wait first.
 * @param {string} code @param {boolean} isWanted
 */
function useOtherGames(code, isWanted) {
  const token = activePlayer()?.token;
  const load = () => get("me", { token });
  const { data } = useRead(isWanted && token ? load : null, [token]);
  return (data?.tables ?? [])
    .filter((table) => table.code !== code && waitsForMe(table))
    .sort((a, b) => a.at - b.at);
}

/** @param {Props & {isMyTurn: boolean, children: unknown}} props */
export function SlowNotice(props) {
  const { state, viewer, connected, isMyTurn, isLeft, isReplaying } = props;
  const { code, status, players, view } = state;
  const { steps, markSeen } = useMissed(props);
  const isPlaying = status === "playing";
  const isAwaited = !players[view.turn].bot && !connected.includes(view.turn);
  // While the others are here, the next turn is moments away.
  const isFree = !isReplaying && (!isPlaying || (!isMyTurn && isAwaited));
  const waiting = useOtherGames(code, isFree);
  const [isStaying, setStaying] = useState(false);
  const refusal = ownValue("no-alerts", false);

  if (isReplaying) return null;
  if (isPlaying && isLeft) return html`<${Left} ...${props} />`;
  if (isPlaying && steps.length) {
    return html`<${Missed} ...${props} steps=${steps} onSeen=${markSeen} />`;
  }
  if (waiting.length && !isStaying) {
    const text = tn(
      "{count} more game waits for you.",
      "{count} more games wait for you.",
      waiting.length,
    );
    return html`
      <${Line} text=${text} onClose=${() => setStaying(true)}>
        <a class="button primary" href="#${waiting[0].code}">
          ${t("Next game")}
        </a>
      <//>`;
  }
  const token = viewer.player;
  const mayAsk = !refusal.value && !activePlayer()?.class_id && !whyNoAlerts();
  if (!(isPlaying && isFree && mayAsk) || hasAlerts(token)) {
    return props.children;
  }
  return html`
    <${Line} text=${t("Want an alert when it is your turn?")}
      onClose=${() => refusal.set(true)}>
      <${Action} onRun=${() => turnAlertsOn(token)}>${t("Alert me")}<//>
    <//>`;
}
