// One table: which of this device's tokens is in use, and which screen.
import { showCode } from "../codes.js";
import {
  addTicket,
  hideTable,
  keepTickets,
  markTable,
  ticketsFor,
} from "../memory.js";
import { asPlayer, lostPlayers, trySync } from "../players.js";
import { findTickets, identify } from "../tickets.js";
import {
  BAD_TOKEN,
  NOT_FOUND,
  call,
  isSheet,
  statusOf,
} from "../../net/api.js";
import { useTable } from "../../net/table.js";
import { fromHere } from "../../ui/address.js";
import { html, reason, useEffect, useState } from "../../ui/html.js";
import { Page } from "./frame.js";
import { JoinForm } from "./join.js";
import { Playing } from "./playing.js";
import { Waiting } from "./waiting.js";

const PULSE_MS = 5000;
const RETRY_MS = 2000;

/** @param {{trouble: string}} props */
const Finding = ({ trouble }) => html`
  <${Page} title="Finding the table"><p role="status">${trouble}</p><//>`;

/** @param {{code: string}} props */
function Missing({ code }) {
  const [isSure, setSure] = useState(false);
  useEffect(() => {
    const here = fromHere();
    isSheet(code).then(
      (found) => (found ? here.replace(`#sheet/${code}`) : setSure(true)),
      () => setSure(true),
    );
  }, []);
  if (!isSure) return html`<${Finding} trouble="" />`;
  return html`
    <${Page} title="No such table">
      <p>No table has the code ${code}. It is mistyped, or was removed.</p>
      <${JoinForm} initial=${showCode(code)} />
    <//>`;
}

/** @param {{code: string}} props */
export function Table({ code }) {
  const [found, setFound] = useState(
    /** @type {Awaited<ReturnType<typeof findTickets>> | null} */ (null),
  );
  const [failure, setFailure] = useState(/** @type {unknown} */ (null));
  const missing = statusOf(failure) === NOT_FOUND;
  useEffect(() => {
    if (missing) return;
    const find = () => findTickets(code).then(setFound, setFailure);
    const timer = setTimeout(find, failure ? RETRY_MS : 0);
    return () => clearTimeout(timer);
  }, [failure]);
  if (missing) return html`<${Missing} code=${code} />`;
  if (!found) return html`<${Finding} trouble=${failure && reason(failure)} />`;
  return html`<${AtTable} code=${code} spare=${found.spare} />`;
}

/** @param {{code: string, spare: Ticket[]}} props */
function AtTable({ code, spare }) {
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
    // The seat may be where it was, and its player's link be what is void.
    const here = fromHere();
    trySync().then(() => {
      const isLost = lostPlayers().some((player) => player.token === voided);
      if (isLost && !kept.length) here.replace("#players");
    });
  }

  /** Make the seat in use its player's. @param {Ticket} held */
  const claim = (held) =>
    asPlayer(held.name, async (player) => {
      await call(code, "claim", held.token, { player: player.token });
      keep({ ...held, token: player.token });
      drop(held.token);
    });

  const table = useTable(code, token, (status) =>
    status === NOT_FOUND ? setEnded("missing") : drop(token),
  );
  const { state } = table;

  /** @param {Ticket} added */
  function keep(added) {
    addTicket(code, added);
    setTickets(ticketsFor(code));
  }

  /** @param {Ticket} held */
  async function leave(held) {
    const here = fromHere();
    await call(code, "leave", held.token, {});
    if (held.host) return;
    drop(held.token);
    if (!ticketsFor(code).length) here.replace("#");
  }

  // A seat's link brings only a token, and the host can move anyone, so ask
  // whose each token is whenever the seats change.
  const seating = state && JSON.stringify([state.players, state.notices]);
  useEffect(() => {
    let wanted = seating !== null;
    /** @param {Ticket} held */
    async function check(held) {
      if (!wanted) return;
      try {
        const [now] = await identify(code, held.token);
        if (!wanted) return;
        if (!now) return drop(held.token);
        const all = ticketsFor(code);
        keepTickets(code, all.map((t) => (t.token === now.token ? now : t)));
        setTickets(ticketsFor(code));
      } catch {
        setTimeout(() => check(held), RETRY_MS);
      }
    }
    tickets.forEach(check);
    return () => (wanted = false);
  }, [seating]);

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
    if (!state) return;
    markTable(code, { over: state.status === "over", gone: false });
    hideTable(code, false);
  }, [state?.status]);

  if (ended === "missing") return html`<${Missing} code=${code} />`;
  if (ended) {
    const waiting = state?.status === "waiting";
    return html`
      <${Page} title=${waiting ? "Your seat was freed" : "Your seat has moved"}>
        <div class="card stack">
          <p>
            ${waiting
              ? "You no longer have a seat at this table."
              : "It has a new link, or the host handed it to a bot. The host " +
                "can give it back, under Menu and Seats."}
          </p>
          <button onClick=${() => setEnded("")}>
            ${waiting ? "Back to the table" : "Watch the game"}
          </button>
        </div>
      <//>`;
  }
  if (!state) return html`<${Finding} trouble=${table.trouble} />`;
  return state.status === "waiting"
    ? html`<${Waiting} ...${table} tickets=${tickets} onJoined=${keep}
        onLeave=${leave} />`
    : html`<${Playing} ...${table} tickets=${tickets} token=${token}
        choose=${choose} spare=${spare} onJoined=${keep}
        onClaim=${() => ticket && claim(ticket)} />`;
}
