// The one line over a game that says what is going on, and what to do next.

import { html, useEffect, useState } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { Dialog } from "../../ui/widgets.js";
import { useWrite } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { offersLesson, stopOffering } from "../lesson.js";
import { goToRematch } from "../rematch.js";
import { howLeft } from "./outcome.js";

/** @param {{text: string, onClose?(): void, children?: unknown}} props */
function Line({ text, onClose, children }) {
  const close = html`
    <${IconButton} name="close" label="Dismiss" onClick=${onClose} />`;
  return html`
    <div class="notice" aria-live="polite">
      <span class="grow">${text}</span>${children}${onClose && close}
    </div>`;
}

/**
 * @param {{state: State, tickets: Ticket[], spare: Ticket[],
 *   connected: number[], seated: boolean,
 *   onJoined(ticket: Ticket): void, onClaim(): unknown}} props
 */
export function Notice(props) {
  const { state, tickets, spare, connected, seated, onJoined, onClaim } = props;
  const { code, game, view, players, rematch, seat } = state;
  const [dismissed, setDismissed] = useState(false);
  const dismiss = () => setDismissed(true);
  const hasMoved = view.history.some((step) => step.seat === seat);
  useEffect(() => {
    if (hasMoved) stopOffering(game);
  }, [hasMoved]);

  if (rematch) {
    let action = tickets.some(({ name }) => name) ? "Join" : "Watch it";
    if (seat !== null && state.resigned.includes(seat)) action = "See it";
    return html`
      <${Line} text="A rematch has begun.">
        <button class="primary" onClick=${() => goToRematch(code, rematch)}>
          ${action}
        </button>
      <//>`;
  }
  if (state.status === "over") return null;
  const { name, bot } = players[view.turn];
  const absent = spare.find((ticket) => ticket.name === name);
  const isHere = tickets.some((ticket) => ticket.name === name);
  if (absent && !bot && !isHere && !connected.includes(view.turn)) {
    return html`
      <${Line} text="${name} is away.">
        <button onClick=${() => onJoined(absent)}>Play here</button>
      <//>`;
  }
  if (dismissed) return null;
  if (!tickets.length) return html`<${Watching} onClose=${dismiss} />`;
  if (!seated) {
    const text = whyUnseated(state);
    return text && html`<${Line} text=${text} onClose=${dismiss} />`;
  }
  if (hasMoved || !offersLesson(game)) {
    const cameByLink = state.can_claim && tickets.length === 1;
    return (
      cameByLink && html`<${Claim} onClaim=${onClaim} onClose=${dismiss} />`
    );
  }
  function decline() {
    stopOffering(game);
    dismiss();
  }
  return html`
    <${Line} text="New to ${GAMES[game].title}?" onClose=${decline}>
      <a class="button" href="#learn/${game}/${code}">2-minute lesson</a>
    <//>`;
}

/** @param {{onClaim(): unknown, onClose(): void}} props */
function Claim({ onClaim, onClose }) {
  const { run, busy, problem } = useWrite();
  return html`
    <${Line} text=${problem || "This seat is on this device only."}
      onClose=${onClose}>
      <button disabled=${busy} onClick=${() => run(onClaim)}>
        Make it mine
      </button>
    <//>`;
}

/** @param {State} state */
function whyUnseated(state) {
  const { seat, resigned, notices } = state;
  if (seat !== null && resigned.includes(seat)) {
    const verb = howLeft(state, seat).toLowerCase();
    return `You ${verb}. A bot plays on, and you are watching.`;
  }
  // A screen that only shows the board never had a seat, and needs no word.
  return notices.length ? "You have no seat, so you are watching." : "";
}

/** @param {{onClose(): void}} props */
function Watching({ onClose }) {
  const [asking, setAsking] = useState(false);
  const help = html`
    <${Dialog} title="Getting your seat back" onClose=${() => setAsking(false)}>
      <p>
        <b>Ask the host.</b> Under Menu, Seats and Change, they can make a new
        link to your seat, or to a bot’s.
      </p>
      <p>
        <b>Still have the device that you played on?</b> Tap your name on its
        home page, and choose “Use another device”.
      </p>
      <p>
        <b>Lost it, and you are the host?</b> Whoever runs this server can print
        you a new link with <code>parlour players</code>.
      </p>
    <//>`;
  return html`
    <${Line} text="This table is full, so you are watching."
      onClose=${onClose}>
      <button onClick=${() => setAsking(true)}>Lost a seat?</button>
    <//>
    ${asking && help}`;
}
