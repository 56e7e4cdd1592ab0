// What surrounds any game in play: the banner, the scores and the sheets.

import { TABLES } from "../../games/tables.js";
import { get, post } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { PREPARING, usePatience } from "../../net/preparing.js";
import { useAwake } from "../../ui/awake.js";
import { classes, html, useEffect, useMemo, useState } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { ask, cancellation } from "../../ui/question.js";
import { chime } from "../../ui/sound.js";
import { Avatar } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { GAMES } from "../games.js";
import { UNNAMED } from "../names.js";
import { activePlayer } from "../players.js";
import { useRematch } from "../rematch.js";
import { companyAt } from "../seats.js";
import { cutOff, HomeLink } from "./frame.js";
import { Log } from "./log.js";
import { Menu } from "./menu.js";
import { Messages } from "./messages.js";
import { useMoves } from "./moves.js";
import { Notice } from "./notice.js";
import { outcome } from "./outcome.js";
import { Result } from "./result.js";
import { Scores } from "./scores.js";
import { useToast } from "./toast.js";

const HINT_QUESTION = {
  title: t("Take a hint?"),
  text: t("A game with a hint does not count towards anyone’s rating."),
  yes: t("Yes, show me"),
  no: t("Play on"),
};

/**
 * Someone who gave no name is "You" on their own screen alone.
 * @param {State} state @param {Place[]} places @returns {State}
 */
function asSeenFrom(state, places) {
  if (places.some(({ name }) => name === UNNAMED)) return state;
  const players = state.players.map((player, seat) =>
    player.name === UNNAMED
      ? { ...player, name: t("Player {number}", { number: seat + 1 }) }
      : player,
  );
  return { ...state, players };
}

/** @param {State} state @param {boolean} isMine */
function bannerOf(state, isMine) {
  if (state.status === "over") {
    return state.winners.length > 1 ? t("A draw") : outcome(state);
  }
  const { name, bot } = state.players[state.view.turn];
  if (name === UNNAMED && bot) return t("A bot plays for you");
  if (name === UNNAMED || isMine) return t("Your turn");
  return t("{name}’s turn", { name });
}

/** @param {import("./table.js").AtTable} props */
export function Playing(props) {
  const { caption, connected, trouble, places, viewer } = props;
  const [isHinted, setHinted] = useState(false);
  const state = useMemo(() => {
    // A hint makes no new version, so the table does not tell of it at once.
    const counts = props.state.counts && !isHinted;
    return asSeenFrom({ ...props.state, counts }, places);
  }, [props.state, JSON.stringify(places), isHinted]);
  const { code, view, players } = state;
  const ui = { ...GAMES[state.game], ...TABLES[state.game] };
  const moves = view.history.length;
  const [isInMenu, setInMenu] = useState(false);
  const [isDismissed, setDismissed] = useState(false);
  const [unveiled, unveil] = useState("");
  const [toast, tell] = useToast(state);
  const { play, delay } = useMoves(props, tell);
  const patiently = usePatience(props.preparing);

  const held = players.map(({ name, bot }) =>
    bot ? undefined : places.find((place) => place.name === name),
  );
  const inPlay = held.filter((place) => place !== undefined);
  const isSeated = inPlay.length > 0;
  const people = players.filter(({ bot }) => !bot);
  // Whether someone here plays against someone who is elsewhere.
  const isApart = HAS_SERVER && isSeated && people.length > inPlay.length;
  const rematch = useRematch(state, isSeated);
  useAwake(!isSeated);
  const isOver = state.status === "over";
  const mover = isOver ? undefined : held[view.turn];
  // A state can be one that was fetched for whoever looked before.
  const looker = state.seat === null ? undefined : held[state.seat];
  const isViewers = looker !== undefined && looker.token === viewer?.token;
  // Whoever has left the game may still be holding the device.
  const isShared = companyAt(code).length > 1;
  // The curtain is drawn again as soon as any of these changes.
  const occasion = (/** @type {Place | undefined} */ place) =>
    [
      place?.token,
      activePlayer()?.token,
      inPlay.length > 1 && moves,
      inPlay.length,
    ].join();
  const showHand = isViewers && (!isShared || unveiled === occasion(viewer));
  const isVeiled = ui.secretHand !== null && !(showHand && mover === looker);
  const settled = caption === null;

  /** @param {"guide" | "check" | "hint"} route @param {{move: string}} body */
  async function askTable(route, body) {
    const call = { code, token: (mover ?? viewer)?.token };
    if (route === "guide") return get("tables/{code}/guide", call);
    if (route === "check")
      return post("tables/{code}/check", { ...call, body });
    if (state.counts && !(await ask(HINT_QUESTION))) throw cancellation();
    const hint = await patiently(() => post("tables/{code}/hint", call));
    setHinted(true);
    return hint;
  }

  /** @type {PlayProps} */
  const playProps = {
    state,
    settled,
    myTurn: Boolean(mover) && settled && !isVeiled,
    showHand,
    tell,
    goOn: props.goOn,
    play: async (move) => (mover ? play(mover, move) : false),
    ask: /** @type {PlayProps["ask"]} */ (askTable),
  };

  const banner = bannerOf(state, Boolean(mover) && !isShared);
  const called = Boolean(mover) && settled;
  useEffect(() => {
    document.title = `${banner} · ${ui.title}`;
  }, [banner]);
  useEffect(() => {
    if (called && view.history.at(-1)?.seat !== view.turn) chime();
  }, [called, view.turn]);

  function dismiss() {
    rematch.stay();
    setDismissed(true);
  }

  /** @param {Place} place */
  function takeOver(place) {
    props.choose(place.token);
    unveil(occasion(place));
  }

  const curtain =
    mover &&
    html`
    <div class="curtain">
      <${Avatar} player=${players[view.turn]} seat=${view.turn} />
      <b class="grow">${t("Pass to {name}", { name: mover.name })}</b>
      <button class="primary" disabled=${!props.isSure}
        onClick=${() => takeOver(mover)}>
        ${ui.secretHand}
      </button>
    </div>`;
  const reopen = html`
    <button class="primary" onClick=${() => setDismissed(false)}>
      ${banner}
    </button>`;
  const news = delay || toast;
  const offline = cutOff(news || trouble);
  const messages = trouble
    ? html`<p class="offline">${offline}</p>`
    : [props.preparing && PREPARING, news].map((m) => m && html`<p>${m}</p>`);
  const last = view.history.at(-1);
  const extras = html`<${ui.Extras} state=${state} showHand=${showHand} />`;
  const menu = html`
    <${Menu} ...${props} state=${state} inPlay=${inPlay} extras=${extras}
      onClose=${() => setInMenu(false)} />`;
  const result = html`
    <${Result} state=${state} places=${places} rematch=${rematch}
      onClose=${dismiss} />`;
  const talk = html`
    <${Messages} key=${viewer?.token} state=${state} viewer=${viewer}
      isShared=${isShared} lastMessage=${props.lastMessage} tell=${tell} />`;
  const hasTalk = !state.reported && (isApart || props.lastMessage > 0);
  return html`
    <main class=${classes({ play: true, watching: !isSeated })}
      data-version=${state.version}>
      <header class="bar">
        <${HomeLink} />
        <h1 class=${classes({ banner: true, called })}>
          ${isOver && settled ? reopen : (caption ?? banner)}
        </h1>
        ${hasTalk && viewer && talk}
        <${IconButton} name="menu" label=${t("Menu")}
          onClick=${() => setInMenu(true)} />
      </header>
      <${Scores} state=${state} connected=${connected} />
      <div class="notices">
        <${Notice} ...${props} state=${state} isSeated=${isSeated}
          isApart=${isApart} isMyTurn=${Boolean(mover)} rematch=${rematch} />
      </div>
      <div class="stage">
        <${ui.Play} key=${state.take_backs} ...${playProps} />
        ${isShared && isVeiled && settled && curtain}
        <div class="toasts" role="alert">${messages}</div>
      </div>
      <aside class="side" aria-label=${t("The game so far")}>
        ${extras}
        <${Log} state=${state} />
      </aside>
      <p class="unseen" role="status">
        ${last && `${ui.describe(last, state)}. `}${settled && `${banner}.`}
      </p>
      ${isInMenu && menu}
      ${isOver && settled && !isDismissed && result}
    </main>`;
}
