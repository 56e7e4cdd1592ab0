// Who is playing: naming, switching, moving and forgetting players.
import { request } from "../../net/api.js";
import { fromHere } from "../../ui/address.js";
import { Confirm } from "../../ui/confirm.js";
import { html, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import {
  Avatar,
  Dialog,
  NameField,
  Problem,
  submitted,
} from "../../ui/widgets.js";
import { useWrite } from "../../ui/write.js";
import {
  activePlayer,
  asPlayer,
  devicePlayers,
  keepPlayer,
  knownAs,
  lostPlayers,
  newPlayer,
  removePlayer,
  renamePlayer,
  UNNAMED,
  usualName,
} from "../players.js";
import { Page } from "./frame.js";
import { Link } from "./invite.js";

/** @typedef {import("../players.js").DevicePlayer} DevicePlayer */

const FORGOTTEN = [
  "Your history, ratings and puzzles",
  "Games that you played alone or against the computer",
  "Your score sheets, unless another player has claimed a seat",
  "Your decks, with their photos, their links and your classes’ results",
  "Your results in other people’s classes",
  "Your name in other people’s games, which will say “Former player”",
];

/** @param {Promise<unknown>} change */
async function goHomeAfter(change) {
  const here = fromHere();
  await change;
  here.replace("#");
}

/** @param {string} name */
const giveName = (name) => goHomeAfter(asPlayer(name, async () => {}));

export function Who() {
  // The players are in storage, so a change to them must ask for a redraw.
  const [, setChanges] = useState(0);
  const changed = () => setChanges((count) => count + 1);
  const player = activePlayer();
  const first = html`
    <section class="card stack">
      <p>
        Give a name, and Parlour keeps your games and finds your level. There is
        no account and no password.
      </p>
      <${NameForm} label="Your name" action="Save" initial=${usualName()}
        onName=${giveName} />
    </section>`;
  const lost = lostPlayers().map(
    (gone) => html`<${Lost} player=${gone} onChange=${changed} />`,
  );
  return html`
    <${Page} title="Who is playing?">
      ${lost}
      ${(!player || player.name === UNNAMED) && first}
      ${player && html`<${OnThisDevice} />`}
      ${player && html`<${Manage} player=${player} onChange=${changed} />`}
      <p class="note">
        Played on another device? Tap your name there, choose “Use another
        device”, and scan its code with this one. If that device is lost,
        whoever runs this server can print you a new link with
        ${" "}<code>parlour players</code>.
      </p>
    <//>`;
}

/**
 * @param {{label: string, action: string, initial?: string,
 *   onName(name: string): unknown}} props
 */
function NameForm({ label, action, initial = "", onName }) {
  const [name, setName] = useState(initial);
  const { run, busy, problem } = useWrite();
  return html`
    <form class="inline" onSubmit=${submitted(() => run(() => onName(name)))}>
      <${NameField} label=${label} value=${name} onChange=${setName} />
      <button class="primary" disabled=${busy}>${action}</button>
    </form>
    <${Problem} message=${problem} />`;
}

/** @param {string} name @param {DevicePlayer} [owner] */
function checkUnused(name, owner) {
  const known = knownAs(name);
  if (known && known.token !== owner?.token) {
    throw new Error(`${known.name} is on this device already.`);
  }
}

function OnThisDevice() {
  const [adding, setAdding] = useState(false);
  /** @param {string} name */
  async function add(name) {
    checkUnused(name);
    await goHomeAfter(newPlayer(name, true));
  }
  const rows = devicePlayers().map((player, index) => {
    const swap = html`
      <button class="quiet" aria-label="Play as ${player.name}"
        onClick=${() => goHomeAfter(keepPlayer(player, true))}>Switch</button>`;
    return html`
      <li key=${player.token}>
        <${Avatar} player=${player} seat=${index % 8} />
        <b class="grow">${player.name}</b>
        ${index ? swap : html`<span class="tag">Playing</span>`}
      </li>`;
  });
  const form = html`
    <${NameForm} label="Their name" action="Add" onName=${add} />`;
  const offer = html`
    <button onClick=${() => setAdding(true)}>
      <${Icon} name="plus" />Add someone else
    </button>`;
  return html`
    <section class="card stack">
      <h2 class="label">On this device</h2>
      <ul class="list">${rows}</ul>
      ${adding ? form : offer}
    </section>`;
}

/** @param {{player: DevicePlayer, onChange(): void}} props */
function Manage({ player, onChange }) {
  const { name, token } = player;
  const [sheet, setSheet] = useState("");
  const [invite, setInvite] = useState(/** @type {Invite | null} */ (null));
  const { run, problem } = useWrite();
  function close() {
    setSheet("");
    onChange();
  }
  async function showLink() {
    setInvite(await request("me/link", token));
    setSheet("link");
  }
  /** @param {string} to */
  async function rename(to) {
    checkUnused(to, player);
    await renamePlayer(player, to);
    close();
  }
  async function forget() {
    await request("me/forget", token, {});
    await removePlayer(player);
  }
  /** @type {Record<string, unknown>} */
  const sheets = {
    link: html`
      <${Dialog} title="Use another device" onClose=${close}>
        <p>
          Scan this there, or keep the link somewhere safe. Whoever opens it has
          all your seats and games.
        </p>
        <${Link} invite=${invite} />
      <//>`,
    rename: html`
      <${Dialog} title="Change your name" onClose=${close}>
        <${NameForm} label="New name" action="Save" initial=${usualName()}
          onName=${rename} />
        <p class="note">Games that have begun keep the old one.</p>
      <//>`,
    remove: html`
      <${Confirm} title="Remove ${name} from this device?" yes="Remove"
        no="Keep" onYes=${() => removePlayer(player)} onClose=${close}>
        The games stay on the server. To come back you will need your link, from
        another device or from whoever runs the server.
      <//>`,
    forget: html`
      <${Confirm} title="Forget ${name} for good?" yes="Forget" no="Keep"
        onYes=${forget} onClose=${close} items=${FORGOTTEN}>
        You resign any game in play. All this is deleted, and cannot be brought
        back:
      <//>`,
  };
  return html`
    <section class="card stack">
      <h2 class="label">${name}</h2>
      <a class="button" href="#games">Games and record</a>
      <button onClick=${() => run(showLink)}>Use another device</button>
      <${Problem} message=${problem} />
      <button onClick=${() => setSheet("rename")}>Change name</button>
      <button onClick=${() => setSheet("remove")}>
        Remove from this device
      </button>
      <button class="danger" onClick=${() => setSheet("forget")}>
        Forget me
      </button>
      ${sheets[sheet]}
    </section>`;
}

/** @param {{player: DevicePlayer, onChange(): void}} props */
function Lost({ player, onChange }) {
  return html`
    <section class="card stack">
      <p>
        <b>The link for ${player.name} no longer works.</b> A new one was made,
        or the player was forgotten. Open the new link on this device to carry
        on.
      </p>
      <button onClick=${() => removePlayer(player).then(onChange)}>
        Dismiss
      </button>
    </section>`;
}
