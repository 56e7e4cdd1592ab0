// A game of teams, drawn to be read from the back of a room.
import { activePlayer } from "../../../app/players.js";
import { cutOff, HomeLink } from "../../../app/screens/frame.js";
import { useMoves } from "../../../app/screens/moves.js";
import { outcome } from "../../../app/screens/outcome.js";
import { useToast } from "../../../app/screens/toast.js";
import { endEarly, keepTeamTable, teamsAddress } from "../../../app/teams.js";
import { get, postAgain } from "../../../net/client.js";
import { fromHere } from "../../../ui/address.js";
import { useAwake } from "../../../ui/awake.js";
import { html, useMemo, useState } from "../../../ui/html.js";
import { Icon, IconButton } from "../../../ui/icons.js";
import { ask } from "../../../ui/question.js";
import { useSize } from "../../../ui/size.js";
import { Confetti, Dialog } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { Action } from "../../../ui/write.js";
import { Cards, REMOVED } from "../board.js";
import { LargeLook } from "../faces.js";
import { calledColumns, callOf } from "../grid.js";
import { fit } from "../lettering.js";
import { useTurn } from "../play.js";
import { Settings } from "../spotlight.js";
import { CARDS_A_TURN } from "../steps.js";
import { describe } from "../table.js";
import { useTypedCalls } from "./keys.js";

// A tap or a key that comes sooner than this was meant for the turn before.
const GO_ON_AFTER_MS = 1000;
// The letters of a turned card are at most this share of its height.
const TEXT_SHARE = 0.6;
// On a small screen, a long name shrinks this far to stay in its place.
const SMALLEST_PX = 8;

/**
 * @typedef {import("../../../app/teams.js").TeamTable} TeamTable
 * @param {ReturnType<typeof import("../../../net/table.js").useTable> &
 *   {state: State<PairsView>, held: TeamTable, places: Place[]}} props
 */
export function Room(props) {
  const { state, caption, trouble, goOn, held, places, line } = props;
  const { code, view, players } = state;
  const [isInMenu, setInMenu] = useState(false);
  const [toast, tell] = useToast(state);
  const settled = caption === null;
  const isOver = state.status === "over";
  const mover = places[view.turn];
  const { play, delay } = useMoves({ state, viewer: mover, line }, tell);
  const guide = () => get("tables/{code}/guide", { code, token: mover.token });
  const { board, faces, awaitsTap } = useTurn(
    {
      state,
      settled,
      myTurn: settled && !isOver,
      showHand: false,
      tell,
      goOn,
      play: (move) => play(mover, move),
      ask: /** @type {PlayProps["ask"]} */ (guide),
    },
    GO_ON_AFTER_MS,
  );
  useAwake(true);

  const columns = calledColumns(view.cards.length);
  const calls = view.cards.map((_, card) => callOf(card, columns));
  const isDone = isOver && settled;
  const letter = useTypedCalls({
    isOn: !isDone,
    onGoOn: () => awaitsTap && goOn(),
    onCall(call) {
      const card = calls.indexOf(call);
      if (card < 0) tell(t("There is no card {call}.", { call }));
      else if (view.cards[card] === REMOVED) {
        tell(t("{call} has been taken.", { call }));
      } else board.onCard(card);
    },
  });

  const { name } = players[view.turn];
  const turn = isOver ? "" : t("Your turn, {name}", { name });
  const banner = caption ?? (isOver ? t("Game over") : turn);
  const news = trouble ? cutOff(trouble) : delay || toast;
  const last = view.history.at(-1);
  const menu = html`
    <${Menu} held=${held} state=${state} onClose=${() => setInMenu(false)} />`;
  const playing = html`
    <${Cards} ...${board} called=${columns} />
    <${Turned} faces=${faces} photos=${board.photos} letter=${letter}
      calls=${board.turned.map((card) => calls[card])} />`;
  return html`
    <main class="room" data-version=${state.version}>
      ${isDone ? html`<${Winner} state=${state} held=${held} />` : playing}
      <h1 class="now ${settled && !isOver ? `seat-${view.turn}` : ""}">
        <${Fitted} text=${banner} />
      </h1>
      <${Scores} state=${state} />
      <nav class="row">
        <${HomeLink} to=${held.from} />
        <span class="grow">
          ${awaitsTap && html`<button onClick=${goOn}>${t("Go on")}</button>`}
        </span>
        ${document.fullscreenEnabled && html`<${FullScreen} />`}
        <${IconButton} name="menu" label=${t("Menu")}
          onClick=${() => setInMenu(true)} />
      </nav>
      <div class="toasts" role="alert">${news && html`<p>${news}</p>`}</div>
      <p class="unseen" role="status">
        ${last && `${describe(last, state)}. `}${settled && banner}
      </p>
      ${isInMenu && menu}
    </main>`;
}

/**
 * A text as large as its place.
 * @param {{text: string}} props
 */
function Fitted({ text }) {
  const { ref, ...box } = useSize();
  const sizes = { largest: box.height, smallest: SMALLEST_PX, mayCut: false };
  const { lines, size } = useMemo(
    () => fit(text, box, sizes),
    [text, box.width, box.height],
  );
  return html`
    <span class="look" ref=${ref} role="img" aria-label=${text}>
      <span class="lettering" dir="auto" style=${{ fontSize: `${size}px` }}>
        ${lines.map((line) => html`<span>${line}</span>`)}
      </span>
    </span>`;
}

/**
 * The cards of this turn, large, and the call that is being typed.
 * @param {{faces: Face[], calls: string[], photos: Photos, letter: string}} _
 */
function Turned({ faces, calls, photos, letter }) {
  const { ref, height } = useSize();
  const cards = faces.map(
    (face, n) => html`
      <div role="img" aria-label="${calls[n]}, ${face.name}">
        <b class="call">${calls[n]}</b>
        <div class="large-card">
          <${LargeLook} face=${face} photos=${photos}
            largest=${height * TEXT_SHARE} />
        </div>
      </div>`,
  );
  const prompt = html`
    <p>
      ${letter && html`<b class="typed">${letter}_</b>`}
      ${faces.length ? t("Call another card") : t("Call a card")}
    </p>`;
  return html`
    <section class="turned" ref=${ref} aria-label=${t("Turned cards")}>
      ${cards} ${faces.length < CARDS_A_TURN && prompt}
    </section>`;
}

/** @param {{state: State}} props */
function Scores({ state: { players, view, status, winners } }) {
  const marked = status === "over" ? winners : [view.turn];
  const rows = players.map(
    ({ name }, seat) => html`
      <li class="seat-${seat}" aria-current=${marked.includes(seat)}>
        <span class="team"><${Fitted} text=${name ?? ""} /></span>
        <b class="points">${view.scores[seat]}</b>
      </li>`,
  );
  return html`<ul class="teams" aria-label=${t("Scores")}>${rows}</ul>`;
}

/** @param {{state: State, held: TeamTable}} props */
function Winner({ state, held }) {
  /** @param {import("../../../ui/address.js").Here} here */
  async function again(here) {
    // Only the deck's owner gets new pairs from it, so no team may ask.
    const call = { code: held.code, token: activePlayer()?.token };
    const { code } = await postAgain("tables/{code}/rematch", call);
    keepTeamTable({ ...held, code });
    here.replace(teamsAddress(code));
  }
  const playAgain = html`
    <${Action} class="primary" onRun=${again}>${t("Play again")}<//>`;
  // A rematch would leave out the teams that resigned to end the game.
  return html`
    <section class="felt winner" aria-label=${t("Result")}>
      <${Icon} name="cup" /><${Confetti} />
      <h2><${Fitted} text=${outcome(state)} /></h2>
      <div class="buttons">
        ${!state.resigned.length && playAgain}
        <a class="button" href=${held.from}>${t("Change the teams")}</a>
      </div>
    </section>`;
}

function FullScreen() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return html`
    <${IconButton} name="fit" label=${t("Full screen")} onClick=${toggle} />`;
}

/** @param {{state: State, held: TeamTable, onClose(): void}} props */
function Menu({ state, held, onClose }) {
  const question = {
    title: t("End this game?"),
    text: t("To go on with it another day, just leave it as it is."),
    yes: t("End it"),
    no: t("Play on"),
    async onYes() {
      const here = fromHere();
      await endEarly(held, state.view.scores);
      here.replace(held.from);
    },
  };
  const end = html`
    <button class="danger" onClick=${() => ask(question)}>
      ${t("End the game")}
    </button>`;
  return html`
    <${Dialog} title=${t("Menu")} onClose=${onClose}>
      <p>
        ${t(
          "Tap a card, or type its letter and number. The space bar turns a " +
            "miss back sooner.",
        )}
      </p>
      <${Settings} />
      ${state.status === "playing" && end}
    <//>`;
}
