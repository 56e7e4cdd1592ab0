// Who sits where, and what the host can do about it.

import { get, post } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { html, useState } from "../../ui/html.js";
import { Avatar, Dialog, typed } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { Action } from "../../ui/write.js";
import { LevelOptions, levelName } from "../levels.js";
import { Link } from "./invite.js";
import { howLeft } from "./outcome.js";

const USUAL_LEVEL = "5";
const STAKES = HAS_SERVER
  ? t("With a new link or a bot, the game will not count towards ratings.")
  : t("After this change, the game will not count towards ratings.");
const FOR_GOOD = t("The bot keeps the seat to the end of the game.");

/** Say what became of a seat. @param {State["notices"][0]} notice */
export const noticeText = ({ name, what }) =>
  ({
    link: t("The host made a new link for the seat of {name}.", { name }),
    bot: t("The host gave the seat of {name} to a bot.", { name }),
    declined: t("{name} declined the invitation.", { name }),
    left: t("{name} did not move for two weeks, and is out.", { name }),
  })[what];

/** The name of whoever a seat is kept for. @param {State} state */
const keptFor = (state, /** @type {number} */ seat) =>
  state.invited.find((kept) => kept.seat === seat)?.name;

/**
 * @param {{state: State, places: Place[], connected: number[],
 *   onLeave?(place: Place): void}} props
 */
export function Seats({ state, places, connected, onLeave }) {
  const [editing, edit] = useState(/** @type {number | null} */ (null));
  const isFixed = state.reported && state.status !== "waiting";
  const host = isFixed ? undefined : places.find((place) => place.host);
  const rows = state.players.map((player, seat) => {
    const { name, bot } = player;
    const own = name && !bot && places.find((place) => place.name === name);
    const hasLeft = state.resigned.includes(seat);
    let about = connected.includes(seat) ? t("Connected") : t("Away");
    if (own) about = t("On this device");
    if (!name) about = HAS_SERVER ? t("Waiting for someone") : t("Free");
    if (keptFor(state, seat)) about = t("Invited, and yet to answer");
    if (bot) about = t("Computer: {level}", { level: levelName(bot) });
    if (hasLeft) about = howLeft(state, seat);
    const change = html`
      <button class="quiet" onClick=${() => edit(seat)}
        aria-label=${t("Change seat {number}", { number: seat + 1 })}>
        ${t("Change")}
      </button>`;
    const leave =
      own &&
      onLeave &&
      html`
      <button class="quiet" onClick=${() => onLeave(own)}>
        ${t("Leave")}
      </button>`;
    return html`
      <li>
        <${Avatar} player=${player} seat=${seat} />
        <span class="grow">
          <b>${name ?? keptFor(state, seat) ?? t("Free seat")}</b>
          <small>${about}</small>
        </span>
        ${state.status !== "over" && !hasLeft && (host ? change : leave)}
      </li>`;
  });
  const dialog = html`
    <${Change} state=${state} seat=${editing} host=${host}
      onClose=${() => edit(null)} />`;
  return html`
    <ul class="list">${rows}</ul>
    ${host && editing !== null && state.players[editing] && dialog}`;
}

/** @param {{state: State, seat: number, host: Place, onClose(): void}} props */
function Change({ state, seat, host, onClose }) {
  const { name, bot } = state.players[seat];
  const [level, setLevel] = useState(bot ?? USUAL_LEVEL);
  const [invite, setInvite] = useState(/** @type {Invite | null} */ (null));
  const isOwn = !bot && name === host.name;
  const table = { code: state.code, token: host.token };
  const call = { ...table, seat };
  const showLink = () => get("tables/{code}/link", table).then(setInvite);
  const newLink = () =>
    post("tables/{code}/seats/{seat}/link", call).then(setInvite);
  const free = () =>
    post("tables/{code}/seats/{seat}/free", call).then(onClose);
  const body = /** @type {Schemas["BotRequest"]} */ ({ level });
  const handOver = () =>
    post("tables/{code}/seats/{seat}/bot", { ...call, body }).then(onClose);
  const aboutLink = isOwn
    ? t("Your link opens this seat on another device too.")
    : t("A new link moves this seat to another device. Everyone is told.");
  const freeing = html`<${Action} onRun=${free}>${t("Free this seat")}<//>`;
  const linking = html`
    <p class="note">${aboutLink}</p>
    <${Action} onRun=${isOwn ? showLink : newLink}>
      ${isOwn ? t("Show my link") : t("Make a new link")}
    <//>`;
  const stakes = html`<p class="note">${STAKES}</p>`;
  const mayFree = name ? state.status === "waiting" : keptFor(state, seat);
  // Only a link takes a seat back from a bot.
  const isForGood = !HAS_SERVER && name && !bot && state.status === "playing";
  const choices = html`
    ${HAS_SERVER && name && linking}
    ${mayFree && freeing}
    <label class="field">
      ${t("Let the computer play")}
      <select value=${level} onChange=${typed(setLevel)}>
        <${LevelOptions} />
      </select>
    </label>
    ${state.status === "playing" && state.counts && stakes}
    ${isForGood && html`<p class="note">${FOR_GOOD}</p>`}
    <${Action} onRun=${handOver}>${t("Hand to a bot")}<//>`;
  const use = isOwn
    ? t("Whoever opens this link plays as {name}, and hosts.", { name })
    : t("Whoever opens this link plays as {name}.", { name });
  return html`
    <${Dialog} title=${name ?? keptFor(state, seat) ?? t("Free seat")}
      onClose=${onClose}>
      ${invite ? html`<p>${use}</p><${Link} invite=${invite} />` : choices}
    <//>`;
}
