// The waiting room: take a seat, invite the others, start.
import { GAMES } from "../games.js";
import { offersLesson } from "../lesson.js";
import {
  UNNAMED,
  asPlayer,
  devicePlayers,
  knownAs,
  newPlayer,
  usualName,
} from "../players.js";
import { call } from "../../net/api.js";
import { useWrite } from "../../ui/write.js";
import { useAwake } from "../../ui/awake.js";
import { counted, html, useState } from "../../ui/html.js";
import { NameField, Problem, submitted } from "../../ui/widgets.js";
import { Page } from "./frame.js";
import { TableLink } from "./invite.js";
import { OwnName } from "./own-name.js";
import { REPORTED } from "./reported.js";
import { Seats, noticeText } from "./seats.js";

/**
 * @param {{state: State, tickets: Ticket[], connected: number[],
 *   trouble: string, onJoined(ticket: Ticket): void,
 *   onLeave(ticket: Ticket): Promise<void>}} props
 */
export function Waiting(props) {
  const { state, tickets, connected, trouble, onJoined, onLeave } = props;
  const { title, fewest } = GAMES[state.game];
  const guest = !tickets.length;
  const host = tickets.find((ticket) => ticket.host);
  const present = state.players.filter((player) => player.name).length;
  const [name, setName] = useState(guest ? usualName() : "");
  const [sharing, setSharing] = useState(false);
  const { run, busy, problem } = useWrite();
  useAwake(!guest && !tickets.some((held) => held.name));
  const isSeated = (/** @type {{token: string}} */ { token }) =>
    tickets.some((held) => held.token === token && held.name);

  /** @param {{token: string}} player */
  async function seat({ token }) {
    const taken = await call(state.code, "seats", null, { player: token });
    const hosts = token === host?.token;
    onJoined({ token, name: taken.name, host: hosts });
    setName("");
    setSharing(false);
  }

  async function join() {
    if (guest) return asPlayer(name, seat);
    const known = knownAs(name);
    if (known && isSeated(known)) {
      throw new Error(`${known.name} has a seat already. Give another name.`);
    }
    return seat(known ?? (await newPlayer(name, false)));
  }

  const unseated = devicePlayers().filter(
    (player) => player.name !== UNNAMED && !isSeated(player),
  );
  const form = html`
    <form class="stack" onSubmit=${submitted(() => run(join))}>
      ${guest ? html`<${OwnName} value=${name} onChange=${setName} />` : html`
        ${unseated.map((player) => html`
          <button type="button" onClick=${() => run(() => seat(player))}>
            Seat ${player.name}
          </button>`)}
        <${NameField} label="Their name" value=${name} onChange=${setName} />`}
      ${state.reported && html`<p class="note">${REPORTED}</p>`}
      <button class="primary" disabled=${busy}>Take a seat</button>
    </form>`;
  const start = () => call(state.code, "start", host?.token, {});
  const entrance = html`
    <section key="entrance" class="card stack">
      ${guest ? form : html`
        <h2>${host ? "Scan to join" : "Invite others"}</h2>
        <${TableLink} code=${state.code} token=${tickets[0].token} />`}
    </section>`;
  // One who has just sat down needs to see first that it worked.
  const seatedGuest = !guest && !host;
  let heading = `${title} table`;
  if (guest) heading = `Join ${title}`;
  else if (seatedGuest) heading = "You have a seat";
  return html`
    <${Page} title=${heading} wide=${!guest}>
      <${Problem} message=${trouble || (guest ? problem : "")} />
      <div class="columns">
        ${!seatedGuest && entrance}
        <section key="seats" class="card stack">
          <h2 aria-live="polite">
            Waiting for ${counted(state.players.length - present, "player")}
          </h2>
          <${Seats} state=${state} tickets=${tickets} connected=${connected}
            onLeave=${(/** @type {Ticket} */ t) => run(() => onLeave(t))} />
          ${state.notices.map((n) => html`
            <p class="note">${noticeText(n)}</p>`)}
          ${!guest && (sharing ? form : html`
            <button onClick=${() => setSharing(true)}>
              Add a player on this device
            </button>`)}
          <${Problem} message=${guest ? "" : problem} />
          ${host && present >= fewest && html`
            <button class="primary" onClick=${() => run(start)}>
              Start with ${counted(present, "player")}
            </button>`}
          ${tickets.some(isSeated) && offersLesson(state.game) && html`
            <a class="button" href="#learn/${state.game}/${state.code}">
              Learn ${title} while you wait
            </a>`}
        </section>
        ${seatedGuest && entrance}
      </div>
    <//>`;
}
