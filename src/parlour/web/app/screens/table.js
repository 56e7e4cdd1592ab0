// One table: which of this device's tokens is in use, and which screen.
import { addTicket, keepTickets, markOver, ticketsFor } from "../memory.js";
import {
  BAD_TOKEN,
  NOT_FOUND,
  call,
  getState,
  statusOf,
} from "../../net/api.js";
import { useTable } from "../../net/table.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { Page } from "./frame.js";
import { Playing } from "./playing.js";
import { Waiting } from "./waiting.js";

const PULSE_MS = 5000;

/** @param {{code: string}} props */
export function Table({ code }) {
  const [tickets, setTickets] = useState(ticketsFor(code));
  const [chosen, choose] = useState("");
  const [ended, setEnded] = useState("");
  // The newest by default: that is a link which has just been opened.
  const ticket = tickets.find((t) => t.token === chosen) ?? tickets.at(-1);
  const token = ticket?.token ?? null;

  /** @param {string | null} voided */
  function drop(voided) {
    const kept = ticketsFor(code).filter((held) => held.token !== voided);
    keepTickets(code, kept);
    setTickets(kept);
    if (!kept.length) setEnded("unseated");
  }

  const table = useTable(code, token, (status) =>
    status === NOT_FOUND ? setEnded("missing") : drop(token),
  );
  const { state } = table;

  /** @param {Ticket} added */
  function keep(added) {
    addTicket(code, added);
    setTickets(ticketsFor(code));
  }

  // A seat's link brings only a token, so ask whose it is.
  useEffect(() => {
    for (const held of tickets.filter(({ name, host }) => !name && !host)) {
      getState(code, held.token, true).then(
        ({ seat, players, host }) => {
          const name = seat === null ? null : players[seat].name;
          keep({ ...held, name, host });
        },
        () => {},
      );
    }
  }, [token, state?.version]);

  // The socket speaks for one seat; the others here are present too.
  useEffect(() => {
    const others = tickets.filter((held) => held.token !== token);
    const pulse = () =>
      others.forEach((held) =>
        call(code, "pulse", held.token).catch((error) => {
          if (statusOf(error) === BAD_TOKEN) drop(held.token);
        }),
      );
    const timer = setInterval(pulse, PULSE_MS);
    pulse();
    return () => clearInterval(timer);
  }, [tickets, token]);

  useEffect(() => {
    if (state) markOver(code, state.status === "over");
  }, [state?.status]);

  if (ended === "missing") {
    return html`
      <${Page} title="No such table">
        <p class="card">No table has the code ${code}. Is it mistyped?</p>
      <//>`;
  }
  if (ended) {
    return html`
      <${Page} title="Your seat has moved">
        <div class="card stack">
          <p>The host gave this seat a new link, or handed it to a bot.</p>
          <button onClick=${() => setEnded("")}>Watch the game</button>
        </div>
      <//>`;
  }
  if (!state) {
    return html`
      <${Page} title="Finding the table">
        <p role="status">${table.trouble}</p>
      <//>`;
  }
  return state.status === "waiting"
    ? html`<${Waiting} ...${table} tickets=${tickets} onJoined=${keep} />`
    : html`<${Playing} ...${table} tickets=${tickets} token=${token}
        choose=${choose} />`;
}
