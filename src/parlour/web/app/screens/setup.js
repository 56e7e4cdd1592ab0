// Choosing the rules and the seats, and opening the table.
import { GAMES, LEVELS } from "../games.js";
import { addTicket, prefer, preference } from "../memory.js";
import { openTable } from "../../net/api.js";
import { capital, html, reason, useState } from "../../ui/html.js";
import { Icon, IconButton } from "../../ui/icons.js";
import {
  Avatar,
  Choice,
  NameField,
  Problem,
  Switch,
  submitted,
  typed,
} from "../../ui/widgets.js";
import { Page } from "./frame.js";

const HUMAN = "human";

/**
 * @param {string} game @param {string | null} name @param {string[]} seats
 * @param {string} rules @param {object} options
 */
async function open(game, name, seats, rules, options) {
  const { request, pauseMs } = GAMES[game];
  const body = { game, name, seats, rules, pause_ms: pauseMs };
  const ticket = await openTable({ ...body, ...request(options) });
  addTicket(ticket.code, { ...ticket, host: true });
  location.hash = ticket.code;
}

/** Start at once, against the level last chosen. @param {string} game */
export function playComputer(game) {
  const { rules, defaults } = GAMES[game];
  const seats = [HUMAN, preference("level", "medium")];
  return open(game, preference("name", "You"), seats, rules[0].value, defaults);
}

/** @param {{game: string}} props */
export function Setup({ game }) {
  const ui = GAMES[game];
  const [name, setName] = useState(preference("name", ""));
  const [playing, setPlaying] = useState(true);
  const [seats, setSeats] = useState([HUMAN, HUMAN]);
  const [rules, setRules] = useState(ui.rules[0].value);
  const [options, setOptions] = useState(ui.defaults);
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const chosen = playing ? [HUMAN, ...seats.slice(1)] : seats;
  const waits = chosen.slice(playing ? 1 : 0).includes(HUMAN);

  async function submit() {
    setBusy(true);
    try {
      await open(game, playing ? name : null, chosen, rules, options);
      if (playing) prefer("name", name);
      const level = chosen.find((seat) => seat !== HUMAN);
      if (level) prefer("level", level);
    } catch (error) {
      setProblem(reason(error));
      setBusy(false);
    }
  }

  /** @param {string} seat @param {number} index */
  function row(seat, index) {
    const mine = playing && index === 0;
    const bot = seat === HUMAN ? null : seat;
    const player = { name: (mine && name.trim()) || `${index + 1}`, bot };
    const change = (/** @type {string} */ to) =>
      setSeats(seats.map((old, n) => (n === index ? to : old)));
    return html`
      <li>
        <${Avatar} player=${player} seat=${index} />
        ${mine ? html`<b class="grow">You</b>` : html`
          <select class="grow" aria-label="Seat ${index + 1}" value=${seat}
            onChange=${typed(change)}>
            <option value=${HUMAN}>A person</option>
            ${LEVELS.map((level) => html`
              <option value=${level}>${capital(level)} bot</option>`)}
          </select>`}
        ${!mine && seats.length > ui.fewest && html`
          <${IconButton} name="close" label="Remove seat ${index + 1}"
            onClick=${() => setSeats(seats.filter((_, n) => n !== index))} />`}
      </li>`;
  }

  return html`
    <${Page} title="New ${ui.title} table" wide>
      <form class="stack" onSubmit=${submitted(submit)}>
        <div class="columns">
          <section class="card stack">
            <h2>Players</h2>
            ${playing && html`
              <${NameField} label="Your name" value=${name}
                onChange=${setName} />`}
            <ul class="list">${chosen.map(row)}</ul>
            ${seats.length < ui.most && html`
              <button type="button"
                onClick=${() => setSeats([...seats, HUMAN])}>
                <${Icon} name="plus" />Add a seat
              </button>`}
            <${Switch} label="This screen only shows the board" on=${!playing}
              onChange=${() => setPlaying(!playing)} />
          </section>
          <section class="card stack">
            <h2>Game</h2>
            <${Choice} legend="Rules" options=${ui.rules} value=${rules}
              onChange=${setRules} />
            <${ui.Options} value=${options} onChange=${setOptions} />
          </section>
        </div>
        <${Problem} message=${problem} />
        <button class="primary large" disabled=${busy}>
          ${waits ? "Open the table" : "Start the game"}
        </button>
      </form>
    <//>`;
}
