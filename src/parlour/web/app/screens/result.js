// The end of a game: who won, the review, the record and the rematch.
import { codeOf, download, postAgain, retrying } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { Avatar, Confetti, Dialog, Problem } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { useWrite } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { NUMBERED } from "../levels.js";
import { levelFor } from "../opening.js";
import {
  activePlayer,
  devicePlayers,
  entryToken,
  mayMake,
} from "../players.js";
import { howLeft, outcome, wasDeclined, whyEnded } from "./outcome.js";

const QUEUE_FULL = "too_many_reviews";

/**
 * On a private server a guest only joins a rematch. A pupil plays a game again.
 * @param {State} state @param {Place} place
 */
function mayCallRematch({ reported, players }, place) {
  const player = devicePlayers().find(({ token }) => token === place.player);
  return mayMake(player) || (reported && players.length === 1);
}

/**
 * After a duel with the computer, return the player's level if it is another.
 * @param {State} state @param {Place | undefined} place
 */
function useNewLevel({ game, players, rematch }, place) {
  const played = players.find(({ bot }) => bot)?.bot ?? "";
  const isDuel = players.length === 2 && NUMBERED.includes(played);
  const isAsked = isDuel && !rematch && place?.name;
  const { data } = useRead(
    isAsked ? () => levelFor(game, place.player) : null,
    [place],
  );
  return {
    played,
    level: data === played ? null : data,
    isKnown: !isAsked || data,
  };
}

/**
 * @param {{state: State, places: Place[], onClose(): void,
 *   rematch: ReturnType<typeof import("../rematch.js").useRematch>}} props
 */
export function Result({ state, places, rematch, onClose }) {
  const { code, players, resigned } = state;
  const { run, busy, problem } = useWrite();
  const callers = places.filter((place) => mayCallRematch(state, place));
  // Someone who resigned keeps their seat only by calling the rematch.
  const hasQuit = (/** @type {Place} */ { name }) =>
    resigned.some((seat) => players[seat].name === name);
  const quitter = places.find(hasQuit);
  const caller = callers.find(hasQuit) ?? callers.at(0);
  const token = (caller ?? places.at(0))?.token ?? entryToken();
  const isSeated = places.some(({ name }) => name);
  const { played, level, isKnown } = useNewLevel(state, places.at(0));

  /** @param {string | null} [level] */
  const again = (level) =>
    run(async (here) => {
      const call = { code, token, body: /** @type {object} */ ({ level }) };
      const next =
        state.rematch ?? (await postAgain("tables/{code}/rematch", call)).code;
      here.go(`#${next}`);
    });
  const review = () =>
    run(async (here) => {
      const address = location.href;
      // A whole class can ask at once, and the queue takes only a few of them.
      const { id } = await retrying(
        () => postAgain("tables/{code}/review", { code, token }),
        (error) => codeOf(error) === QUEUE_FULL && location.href === address,
      );
      here.go(`#review/${id}`);
    });
  const fileName = `${state.game}-${code}.json`;
  const save = () =>
    run(() => download(fileName, "tables/{code}/record", { code }));

  let offer = players.length === 1 ? t("Play again") : t("Rematch");
  if (level) offer = t("Rematch at level {level}", { level });
  if (state.rematch) offer = t("See the rematch");
  if (rematch.isOn && !quitter) {
    offer = isSeated ? t("Join the rematch") : t("Watch the rematch");
  }
  const playAgain = html`
    <button class="primary large" disabled=${busy || !isKnown}
      onClick=${() => again(level)}>${offer}</button>`;
  const sameLevel = html`
    <button disabled=${busy} onClick=${() => again()}>
      ${t("Stay at level {level}", { level: played })}
    </button>`;
  const awaitsMember = html`
    <p class="note">${t("If a member starts a rematch, you can join it.")}</p>`;
  const reviewing = html`
    <button disabled=${busy} onClick=${review}>
      <${Icon} name="hint" />${t("Review the game")}
    </button>`;
  const toClass = html`
    <a class="button" href="#class">${t("Back to your class")}</a>`;
  const following = html`
    <p role="status">
      ${t("A rematch has begun, and shows here in a moment.")}
    </p>`;
  const isUncounted = isSeated && !state.counts && players.length > 1;
  return html`
    <${Dialog} title=${outcome(state)} onClose=${onClose}>
      <${Ranking} state=${state} />
      <${Problem} message=${problem} />
      ${rematch.isFollowing && following}
      ${caller || state.rematch ? playAgain : isSeated && awaitsMember}
      ${caller && level && sameLevel}
      ${activePlayer()?.class_id && toClass}
      ${(places.length > 0 || mayMake()) && reviewing}
      <div class="buttons">
        <button onClick=${onClose}>${t("See the board")}</button>
        <button disabled=${busy} onClick=${save}>
          ${t("Save the record")}
        </button>
      </div>
      ${isUncounted && html`<p class="note">${whyUncounted(state)}</p>`}
    <//>`;
}

/** @param {{state: State}} props */
function Ranking({ state }) {
  const { view, players, winners, resigned, ending } = state;
  const { score } = GAMES[state.game];
  const isAlone = players.length === 1;
  const isStopped = isAlone && (ending === "move_limit" || !winners.length);
  const hasWinner = !isAlone && !wasDeclined(state);
  const honour = html`
    <span class="tag">${winners.length > 1 ? t("Draw") : t("Winner")}</span>`;
  const stayed = [...players.keys()]
    .filter((seat) => !resigned.includes(seat))
    .sort((a, b) => view.scores[b] - view.scores[a]);
  const rows = [...stayed, ...[...resigned].reverse()].map((seat) => {
    const hasLeft = resigned.includes(seat);
    // A bot played on for whoever resigned, unless that ended the game.
    const hasScore =
      !hasLeft || (ending === "resigned" && seat === resigned.at(-1));
    return html`
      <li>
        <${Avatar} player=${players[seat]} seat=${seat} />
        <b class="grow">${players[seat].name}</b>
        ${hasWinner && winners.includes(seat) && honour}
        ${hasLeft && html`<small>${howLeft(state, seat)}</small>`}
        ${hasScore && html`<b>${score(view.scores[seat])}</b>`}
      </li>`;
  });
  const trophy = html`
    <div class="felt trophy"><${Icon} name="cup" /><${Confetti} /></div>`;
  const why = whyEnded(state);
  return html`
    ${!wasDeclined(state) && !isStopped && trophy}
    ${why && html`<p class="ending">${why}</p>`}
    <ol class="list ranking">${rows}</ol>`;
}

/** @param {State} state */
function whyUncounted({ declined, players, view }) {
  const someoneNeverMoved = players.some(
    ({ bot }, seat) => !bot && !view.history.some((step) => step.seat === seat),
  );
  return declined.length || someoneNeverMoved
    ? t("A game counts towards ratings only once everyone has moved.")
    : t(
        "This game had a hint, a take-back or a change of seats, so it does " +
          "not count towards ratings.",
      );
}
