// The waiting room: take a seat, invite the others, start.
import { GAMES } from "../games.js";
import { prefer, preference } from "../memory.js";
import { call } from "../../net/api.js";
import { counted, html, reason, useState } from "../../ui/html.js";
import { NameField, Problem, submitted } from "../../ui/widgets.js";
import { Page } from "./frame.js";
import { TableLink } from "./invite.js";
import { Seats, noticeText } from "./seats.js";

/**
 * @param {{state: State, tickets: Ticket[], connected: number[],
 *   trouble: string, onJoined(ticket: Ticket): void}} props
 */
export function Waiting({ state, tickets, connected, trouble, onJoined }) {
  const { title, fewest } = GAMES[state.game];
  const guest = !tickets.length;
  const host = tickets.find((ticket) => ticket.host);
  const present = state.players.filter((player) => player.name).length;
  const [name, setName] = useState(guest ? preference("name", "") : "");
  const [sharing, setSharing] = useState(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const complain = (/** @type {unknown} */ error) => setProblem(reason(error));

  async function join() {
    setBusy(true);
    try {
      onJoined(await call(state.code, "seats", null, { name }));
      if (guest) prefer("name", name);
      setName("");
      setSharing(false);
    } catch (error) {
      complain(error);
    }
    setBusy(false);
  }

  const form = html`
    <form class="inline" onSubmit=${submitted(join)}>
      <${NameField} label=${guest ? "Your name" : "Their name"} value=${name}
        onChange=${setName} />
      <button class="primary" disabled=${busy}>Take a seat</button>
    </form>`;
  return html`
    <${Page} title=${guest ? `Join ${title}` : `${title} table`} wide=${!guest}>
      <${Problem} message=${trouble || problem} />
      <div class="columns">
        <section class="card stack">
          ${guest ? form : html`
            <h2>Scan to join</h2>
            <${TableLink} code=${state.code} token=${tickets[0].token} />`}
        </section>
        <section class="card stack">
          <h2 aria-live="polite">
            Waiting for ${counted(state.players.length - present, "player")}
          </h2>
          <${Seats} state=${state} tickets=${tickets} connected=${connected} />
          ${state.notices.map((n) => html`
            <p class="note">${noticeText(n)}</p>`)}
          ${!guest && (sharing ? form : html`
            <button onClick=${() => setSharing(true)}>
              Add a player on this device
            </button>`)}
          ${host && present >= fewest && html`
            <button class="primary" onClick=${() =>
              call(state.code, "start", host.token, {}).catch(complain)}>
              Start with ${counted(present, "player")}
            </button>`}
        </section>
      </div>
    <//>`;
}
