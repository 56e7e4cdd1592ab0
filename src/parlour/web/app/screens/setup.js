// Choosing the rules and the seats, and opening the table.
import { HAS_SERVER } from "../../net/host.js";
import { TABLES } from "../../games/tables.js";
import { GAMES } from "../games.js";
import { LevelOptions } from "../levels.js";
import { HUMAN, open } from "../opening.js";
import { asPlayer, knownAs, nameOf, usualName } from "../players.js";
import { Form } from "../../ui/write.js";
import { html, useState } from "../../ui/html.js";
import { Icon, IconButton } from "../../ui/icons.js";
import { Avatar, Choice, Switch, typed } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { Page } from "./frame.js";
import { useOpponents } from "./opponents.js";
import { OwnName } from "./own-name.js";

// Followed by an opponent's id, this is the choice of a seat for that player.
const ASK = "ask-";

/** @param {{game: string}} props */
export function Setup({ game }) {
  const ui = GAMES[game];
  const [name, setName] = useState(usualName());
  const [playing, setPlaying] = useState(true);
  const [seats, setSeats] = useState([HUMAN, HUMAN]);
  const [rules, setRules] = useState(ui.rules[0].value);
  const [options, setOptions] = useState(ui.defaults);
  // Another name is another player, who has other opponents.
  const host = playing && HAS_SERVER ? knownAs(name) : undefined;
  const opponents = useOpponents(host?.token).data?.opponents ?? [];
  /** @param {string} seat */
  const askedAt = (seat) => opponents.find(({ id }) => seat === ASK + id);
  const chosen = seats.map((seat, index) => {
    const isLapsed = seat.startsWith(ASK) && !askedAt(seat);
    return isLapsed || (playing && index === 0) ? HUMAN : seat;
  });
  const kinds = chosen.map((seat) => (askedAt(seat) ? HUMAN : seat));
  const invited = chosen.flatMap((seat) => askedAt(seat)?.id ?? []);
  const waits = kinds.slice(playing ? 1 : 0).includes(HUMAN);

  /** @param {import("../../ui/address.js").Here} here */
  function submit(here) {
    const choices = { game, seats: kinds, invited, rules, options };
    return asPlayer(playing ? name : null, (player) =>
      open(choices, player, playing),
    ).then(here.go);
  }

  /** @param {string} seat @param {number} index */
  function row(seat, index) {
    const mine = playing && index === 0;
    const number = index + 1;
    const bot = kinds[index] === HUMAN ? null : seat;
    const known = mine ? name.trim() : askedAt(seat)?.name;
    const player = { name: known || `${number}`, bot };
    const askable = opponents
      .filter((each) => each === askedAt(seat) || !invited.includes(each.id))
      .map((each) => html`
        <option key=${each.id} value=${ASK + each.id}>
          ${t("Ask {name}", { name: nameOf(each) })}
        </option>`);
    const change = (/** @type {string} */ to) =>
      setSeats(seats.map((old, n) => (n === index ? to : old)));
    // A row that moves up is a new one, which a double tap cannot remove.
    return html`
      <li key="${number} ${seats.length}">
        <${Avatar} player=${player} seat=${index} />
        ${mine ? html`<b class="grow">${t("You")}</b>` : html`
          <select class="grow" value=${seat} onChange=${typed(change)}
            aria-label=${t("Seat {number}", { number })}>
            <option value=${HUMAN}>${t("A person")}</option>
            ${askable}
            <${LevelOptions} />
          </select>`}
        ${!mine && seats.length > ui.fewest && html`
          <${IconButton} name="close"
            label=${t("Remove seat {number}", { number })}
            onClick=${() => setSeats(seats.filter((_, n) => n !== index))} />`}
      </li>`;
  }

  return html`
    <${Page} title=${t("New {title} table", { title: ui.title })} wide>
      <${Form} onRun=${submit}
        action=${waits ? t("Open the table") : t("Start the game")}>
        <div class="columns">
          <section class="card stack">
            <h2>${t("Players")}</h2>
            ${playing && html`
              <${OwnName} value=${name} onChange=${setName} />`}
            <ul class="list">${chosen.map(row)}</ul>
            ${seats.length < ui.most && html`
              <button type="button"
                onClick=${() => setSeats([...seats, HUMAN])}>
                <${Icon} name="plus" />${t("Add a seat")}
              </button>`}
            ${HAS_SERVER && html`
              <${Switch} label=${t("This screen only shows the board")}
                on=${!playing} onChange=${() => setPlaying(!playing)} />`}
          </section>
          <section class="card stack">
            <h2>${t("Game")}</h2>
            <${Choice} legend=${t("Rules")} options=${ui.rules} value=${rules}
              onChange=${setRules} />
            <${TABLES[game].Options} value=${options}
              onChange=${setOptions} />
          </section>
        </div>
      <//>
    <//>`;
}
