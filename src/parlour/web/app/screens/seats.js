// Who sits where, and what the host can do about it.
import { LevelOptions, levelName } from "../levels.js";
import { call, request } from "../../net/api.js";
import { html, reason, useState } from "../../ui/html.js";
import { Avatar, Dialog, Problem, typed } from "../../ui/widgets.js";
import { Link } from "./invite.js";
import { howLeft } from "./outcome.js";

/**
 * @param {{state: State, tickets: Ticket[], connected: number[],
 *   onLeave?(ticket: Ticket): void}} props
 */
export function Seats({ state, tickets, connected, onLeave }) {
  const [editing, edit] = useState(/** @type {number | null} */ (null));
  const host = tickets.find((ticket) => ticket.host);
  /** @param {Player} player @param {number} seat */
  function whereabouts({ name, bot }, seat) {
    if (state.resigned.includes(seat)) return howLeft(state, seat);
    if (bot) return `Computer, ${levelName(bot).toLowerCase()}`;
    if (!name) return "Waiting for someone";
    if (tickets.some((held) => held.name === name)) return "On this device";
    return connected.includes(seat) ? "Connected" : "Away";
  }
  /** @param {Player} player @param {number} seat */
  function control({ name, bot }, seat) {
    if (state.status === "over" || state.resigned.includes(seat)) return null;
    if (host) {
      return html`
        <button class="quiet" aria-label="Change seat ${seat + 1}"
          onClick=${() => edit(seat)}>Change</button>`;
    }
    const own = name && !bot && tickets.find((held) => held.name === name);
    return own && onLeave && html`
      <button class="quiet" onClick=${() => onLeave(own)}>Leave</button>`;
  }
  return html`
    <ul class="list">
      ${state.players.map((player, seat) => html`
        <li>
          <${Avatar} player=${player} seat=${seat} />
          <span class="grow">
            <b>${player.name ?? "Free seat"}</b>
            <small>${whereabouts(player, seat)}</small>
          </span>
          ${control(player, seat)}
        </li>`)}
    </ul>
    ${host && editing !== null && state.players[editing] && html`
      <${Change} state=${state} seat=${editing} host=${host}
        onClose=${() => edit(null)} />`
    }`;
}

/**
 * @param {{state: State, seat: number, host: Ticket, onClose(): void}} props
 */
function Change({ state, seat, host, onClose }) {
  const { name, bot } = state.players[seat];
  const [level, setLevel] = useState(bot ?? "5");
  const [invite, setInvite] = useState(/** @type {Invite | null} */ (null));
  const [problem, setProblem] = useState("");
  const own = !bot && name === host.name;
  const stakes = state.status === "playing" && state.counts;
  const complain = (/** @type {unknown} */ error) => setProblem(reason(error));
  const showOwn = () =>
    call(state.code, "link", host.token).then(setInvite, complain);
  /** @param {string} what @param {(answer: any) => void} then */
  function send(what, then) {
    const path = `tables/${state.code}/seats/${seat}/${what}`;
    request(path, host.token, { level }).then(then, complain);
  }
  return html`
    <${Dialog} title=${name ?? "Free seat"} onClose=${onClose}>
      ${invite ? html`
        <p>Whoever opens this link plays as ${name}${own && ", and hosts"}.</p>
        <${Link} invite=${invite} />` : html`
        ${name && own && html`
          <p class="note">Your link opens this seat on another device too.</p>
          <button onClick=${showOwn}>Show my link</button>`}
        ${name && !own && html`
          <p class="note">
            A new link moves this seat to another device. Everyone is told.
            ${stakes && " The game will not count towards ratings."}
          </p>
          <button onClick=${() => send("link", setInvite)}>
            Make a new link
          </button>`}
        ${name && state.status === "waiting" && html`
          <button onClick=${() => send("free", onClose)}>
            Free this seat
          </button>`}
        <label class="field">
          Let the computer play
          <select value=${level} onChange=${typed(setLevel)}>
            <${LevelOptions} />
          </select>
        </label>
        ${stakes && html`
          <p class="note">The game will not count towards ratings.</p>`}
        <button onClick=${() => send("bot", onClose)}>Hand to a bot</button>`}
      <${Problem} message=${problem} />
    <//>`;
}

/** Put what the host did into words. @param {State["notices"][0]} notice */
export const noticeText = ({ name, what }) =>
  what === "link"
    ? `The host made a new link for the seat of ${name}.`
    : `The host gave the seat of ${name} to a bot.`;
