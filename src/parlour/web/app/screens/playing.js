// What surrounds any game in play: the banner, the scores and the sheets.
import { GAMES } from "../games.js";
import { UNNAMED } from "../players.js";
import { useFollowing } from "../rematch.js";
import {
  STALE,
  UNREACHABLE,
  call,
  sendMove,
  statusOf,
} from "../../net/api.js";
import { PREPARING, usePatience } from "../../net/preparing.js";
import { useAwake } from "../../ui/awake.js";
import {
  classes,
  html,
  reason,
  useEffect,
  useMemo,
  useState,
} from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { chime } from "../../ui/sound.js";
import { Avatar } from "../../ui/widgets.js";
import { HomeLink } from "./frame.js";
import { Log } from "./log.js";
import { Menu } from "./menu.js";
import { Notice } from "./notice.js";
import { outcome } from "./outcome.js";
import { Scores, sentence } from "./panels.js";
import { Result } from "./result.js";
import { useToast } from "./toast.js";

const UNSENT = "The server cannot be reached. Play that again when it can.";

/**
 * Someone who gave no name is "You" on their own screen alone.
 * @param {State} state @param {Ticket[]} tickets @returns {State}
 */
function asSeenFrom(state, tickets) {
  if (tickets.some(({ name }) => name === UNNAMED)) return state;
  const players = state.players.map((player, seat) =>
    player.name === UNNAMED && seat !== state.seat
      ? { ...player, name: `Player ${seat + 1}` }
      : player,
  );
  return { ...state, players };
}

/**
 * @param {ReturnType<typeof import("../../net/table.js").useTable> & {
 *   state: State, tickets: Ticket[], token: string | null,
 *   spare: Ticket[], onJoined(ticket: Ticket): void, onClaim(): unknown,
 *   choose(token: string): void}} props
 */
export function Playing(props) {
  const { caption, connected, trouble, line, tickets, token } = props;
  const state = useMemo(
    () => asSeenFrom(props.state, tickets),
    [props.state, tickets],
  );
  const { code, view, players } = state;
  const ui = GAMES[state.game];
  const moves = view.history.length;
  const [menu, setMenu] = useState(false);
  const [dismissed, setDismissed] = useState(false);
  const [unveiled, unveil] = useState(-1);
  const [toast, tell] = useToast(state);
  const patiently = usePatience(props.preparing);

  const held = players.map(({ name, bot }) =>
    bot ? undefined : tickets.filter((t) => t.name === name).at(-1),
  );
  const seats = held.flatMap((ticket) => ticket ?? []);
  const { following, stay } = useFollowing(state, seats.length > 0);
  useAwake(!seats.length);
  const over = state.status === "over";
  const mover = over ? undefined : held[view.turn];
  const moverName = players[view.turn].name;
  const shared = seats.length > 1;
  // Either the hand is another player's, or the next has yet to take over.
  const veiled =
    ui.secretHand !== null &&
    (shared
      ? unveiled !== moves || state.seat !== view.turn
      : Boolean(mover) && state.seat !== view.turn);
  const settled = caption === null;
  const myTurn = Boolean(mover) && settled && !veiled;
  const showHand =
    state.seat !== null && !state.resigned.includes(state.seat) && !veiled;

  /** @type {PlayProps} */
  const playProps = {
    state,
    settled,
    myTurn,
    showHand,
    tell,
    goOn: props.goOn,
    ask: (route, body) =>
      patiently(() => call(code, route, mover?.token ?? token, body)),
    async play(move) {
      if (!mover) return false;
      tell("");
      try {
        const after = await sendMove(state, mover.token, move);
        if (mover.token === token) line.current?.take(after);
        return true;
      } catch (error) {
        if (statusOf(error) === STALE) line.current?.poll();
        const unsent = statusOf(error) === UNREACHABLE;
        tell(unsent ? UNSENT : reason(error));
        return false;
      }
    },
  };

  let banner = `${moverName}’s turn`;
  if (over) banner = state.winners.length > 1 ? "A draw" : outcome(state);
  else if (mover && (!shared || moverName === UNNAMED)) banner = "Your turn";
  else if (moverName === UNNAMED) banner = "A bot plays for you";
  const called = Boolean(mover) && settled;
  useEffect(() => {
    document.title = `${banner} · ${ui.title}`;
  }, [banner]);
  useEffect(() => {
    if (called && view.history.at(-1)?.seat !== view.turn) chime();
  }, [called, view.turn]);

  function dismiss() {
    stay();
    setDismissed(true);
  }

  function takeOver() {
    if (mover) props.choose(mover.token);
    unveil(moves);
  }

  const last = view.history.at(-1);
  const extras = html`<${ui.Extras} state=${state} showHand=${showHand} />`;
  return html`
    <main class=${classes({ play: true, watching: !seats.length })}
      data-version=${state.version}>
      <header class="bar">
        <${HomeLink} />
        <h1 class=${classes({ banner: true, called })}>
          ${over && settled
            ? html`<button class="primary"
                  onClick=${() => setDismissed(false)}>
                ${banner}</button>`
            : (caption ?? banner)}
        </h1>
        <${IconButton} name="menu" label="Menu"
          onClick=${() => setMenu(true)} />
      </header>
      <${Scores} state=${state} connected=${connected} />
      <div class="notices">
        <${Notice} ...${props} state=${state} seated=${seats.length > 0} />
      </div>
      <div class="stage">
        <${ui.Play} key=${state.take_backs} ...${playProps} />
        ${veiled && mover && settled && html`
          <div class="curtain">
            <${Avatar} player=${players[view.turn]} seat=${view.turn} />
            <b class="grow">Pass to ${moverName}</b>
            <button class="primary" onClick=${takeOver}>
              Show my ${ui.secretHand}
            </button>
          </div>`}
        <div class="toasts" role="alert">
          ${trouble && html`
            <p class="offline">Offline. ${toast || trouble}</p>`}
          ${props.preparing && !trouble && html`<p>${PREPARING}</p>`}
          ${toast && !trouble && html`<p>${toast}</p>`}
        </div>
      </div>
      <aside class="side" aria-label="The game so far">
        ${extras}
        <${Log} state=${state} />
      </aside>
      <p class="unseen" role="status">
        ${last && `${sentence(last, state)}. `}${settled && `${banner}.`}
      </p>
      ${menu && html`
        <${Menu} ...${props} state=${state} seats=${seats} extras=${extras}
          onClose=${() => setMenu(false)} />`}
      ${over && settled && html`
        <${Result} state=${state} tickets=${tickets} open=${!dismissed}
          following=${following} onClose=${dismiss} />`}
    </main>`;
}
