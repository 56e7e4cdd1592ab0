// Who is playing: naming, switching, moving and forgetting players.

import { BAD_TOKEN, get, nullIf, postAgain } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { fromHere } from "../../ui/address.js";
import { html, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { ask } from "../../ui/question.js";
import { Avatar, Dialog, NameField } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { Action, Form } from "../../ui/write.js";
import { mayBecome } from "../pins.js";
import {
  activePlayer,
  asPlayer,
  devicePlayers,
  keepPlayer,
  knownAs,
  lostPlayers,
  mayMake,
  nameOf,
  newPlayer,
  removePlayer,
  renamePlayer,
  UNNAMED,
  usualName,
} from "../players.js";
import { AlertSwitch } from "./alert-switch.js";
import { Page, PrivacyLink } from "./frame.js";
import { Link } from "./invite.js";
import { PrivateNotice } from "./private.js";

/** @typedef {import("../players.js").DevicePlayer} DevicePlayer */

const SEAT_COLOURS = 8;
const WELCOME = t(
  "Give a name, and Parlour keeps your games and finds your level. There is " +
    "no account and no password.",
);
const TO_MOVE = t(
  "Played on another device? Tap your name there, choose “Use another " +
    "device”, and scan its code with this one. If that device is lost, " +
    "whoever runs this server can print you a new link with the command " +
    "“parlour players”.",
);
const LINK_WARNING = t(
  "Scan this there, or keep the link somewhere safe. Whoever opens it has " +
    "all your seats and games.",
);
const REMOVAL = t(
  "The games stay on the server. To come back you will need your link, from " +
    "another device or from whoever runs the server.",
);
const FORGETTING = t(
  "You resign any game in play, and tables where you wait as the host are " +
    "closed. All this is deleted, and cannot be brought back:",
);
const FORGOTTEN_BY_SERVER = [
  t("Your history, ratings, puzzles and messages"),
  t("Games that you played alone or against the computer"),
  t("Your score sheets, unless another player has claimed a seat"),
  t("Your decks, with their photos and their links"),
  t("Your classes, with their pupils and results"),
  t("Your results with other people’s decks"),
  t("Your name in other people’s games, which will say “Former player”"),
];
const FORGOTTEN_BY_SITE = [
  t("Your history, ratings and puzzles"),
  t("Games that you played alone or against the computer"),
  t("Your score sheets, unless another player has claimed a seat"),
  t("Your decks, with their photos"),
  t("Your name in other people’s games, which will say “Former player”"),
];

const ByFile = () => html`
  <p class="note">
    ${t("Played on another device? Save everything there, and open it here.")}
  </p>
  <a class="button" href="#everything">${t("Save everything")}</a>`;

export function Who() {
  const player = activePlayer();
  const [farewell, setFarewell] = useState("");
  const isUnnamed = player?.name === UNNAMED;
  const naming = html`
    <section class="card stack">
      <p>${WELCOME}</p>
      <${NameForm} label=${t("Your name")} action=${t("Save")}
        owner=${player} />
    </section>`;
  const first = player || mayMake() ? naming : html`<${PrivateNotice} />`;
  const managing = html`
    <${Manage} key=${player?.token} player=${player} tell=${setFarewell} />`;
  return html`
    <${Page} title=${t("Who is playing?")}>
      ${farewell && html`<p class="card" role="status">${farewell}</p>`}
      ${lostPlayers().map((lost) => html`<${Lost} player=${lost} />`)}
      ${devicePlayers().length ? isUnnamed && first : first}
      ${devicePlayers().length > 0 && html`<${OnThisDevice} />`}
      ${player && !player.class_id && managing}
      ${HAS_SERVER ? html`<p class="note">${TO_MOVE}</p>` : html`<${ByFile} />`}
      <${PrivacyLink} />
    <//>`;
}

/**
 * Rename `owner`, or make a new player. Then go home, unless `onDone` is given.
 * @param {{label: string, action: string, owner?: DevicePlayer,
 *   onDone?(): void}} props
 */
function NameForm({ label, action, owner, onDone }) {
  const [name, setName] = useState(owner ? usualName() : "");
  /** @param {import("../../ui/address.js").Here} here */
  async function save(here) {
    const known = knownAs(name);
    if (known && known.token !== owner?.token) {
      throw new Error(
        t("{name} is on this device already.", { name: known.name }),
      );
    }
    // This asks whether the games that were played unnamed are theirs.
    if (owner?.name === UNNAMED) await asPlayer(name, async () => {});
    else await (owner ? renamePlayer(owner, name) : newPlayer(name, true));
    if (onDone) onDone();
    else here.replace("#");
  }
  return html`
    <${Form} class="inline" action=${action} onRun=${save}>
      <${NameField} label=${label} value=${name} onChange=${setName} />
    <//>`;
}

/** @param {DevicePlayer} player */
async function switchTo(player) {
  const here = fromHere();
  if (!(await mayBecome(player))) return;
  keepPlayer(player, true);
  here.replace("#");
}

function OnThisDevice() {
  const [isAdding, setAdding] = useState(false);
  const rows = devicePlayers().map((player, index) => {
    const name = nameOf(player);
    const swap = html`
      <button class="quiet" aria-label=${t("Play as {name}", { name })}
        onClick=${() => switchTo(player)}>${t("Switch")}</button>`;
    const playing = html`<span class="tag">${t("Playing")}</span>`;
    return html`
      <li key=${player.token}>
        <${Avatar} player=${{ name }} seat=${index % SEAT_COLOURS} />
        <b class="grow">${name}</b>
        ${player === activePlayer() ? playing : swap}
      </li>`;
  });
  const form = html`
    <${NameForm} label=${t("Their name")} action=${t("Add")} />`;
  const offer = html`
    <button onClick=${() => setAdding(true)}>
      <${Icon} name="plus" />${t("Add someone else")}
    </button>`;
  return html`
    <section class="card stack">
      <h2 class="label">${t("On this device")}</h2>
      <ul class="list">${rows}</ul>
      ${mayMake() && (isAdding ? form : offer)}
    </section>`;
}

/** @param {{player: DevicePlayer, tell(news: string): void}} props */
function Manage({ player, tell }) {
  const { token } = player;
  const name = nameOf(player);
  const [isRenaming, setRenaming] = useState(false);
  const [invite, setInvite] = useState(/** @type {Invite | null} */ (null));
  const remove = () =>
    ask({
      title: t("Remove {name} from this device?", { name }),
      text: REMOVAL,
      yes: t("Remove"),
      no: t("Keep"),
      onYes: () => removePlayer(player),
    });
  const forget = () =>
    ask({
      title: t("Forget {name} for good?", { name }),
      text: FORGETTING,
      items: HAS_SERVER ? FORGOTTEN_BY_SERVER : FORGOTTEN_BY_SITE,
      yes: t("Forget"),
      no: t("Keep"),
      async onYes() {
        // The token is void already if an earlier try only lost its answer.
        await postAgain("me/forget", { token }).catch(nullIf(BAD_TOKEN));
        tell(t("{name} has been forgotten.", { name }));
        await removePlayer(player);
      },
    });
  const linking = html`
    <${Dialog} title=${t("Use another device")}
      onClose=${() => setInvite(null)}>
      <p>${LINK_WARNING}</p>
      <${Link} invite=${invite} />
    <//>`;
  const renaming = html`
    <${Dialog} title=${t("Change name")} onClose=${() => setRenaming(false)}>
      <${NameForm} label=${t("New name")} action=${t("Save")} owner=${player}
        onDone=${() => setRenaming(false)} />
      <p class="note">${t("Games that have begun keep the old one.")}</p>
    <//>`;
  const withOthers = html`
    <a class="button" href="#opponents">${t("Your opponents")}</a>
    <${Action} onRun=${() => get("me/link", { token }).then(setInvite)}>
      ${t("Use another device")}
    <//>`;
  // A site has no link that could bring a removed player back to their games.
  const removing = html`
    <button onClick=${remove}>${t("Remove from this device")}</button>`;
  return html`
    <section class="card stack">
      <h2 class="label">${name}</h2>
      <${AlertSwitch} />
      <a class="button" href="#games">${t("Games and record")}</a>
      ${HAS_SERVER && withOthers}
      <button onClick=${() => setRenaming(true)}>${t("Change name")}</button>
      ${HAS_SERVER && removing}
      <button class="danger" onClick=${forget}>${t("Forget me")}</button>
      ${invite && linking}${isRenaming && renaming}
    </section>`;
}

/** @param {{player: DevicePlayer}} props */
function Lost({ player }) {
  const name = nameOf(player);
  const text = HAS_SERVER
    ? t(
        "The link for {name} no longer works. A new one was made, or the " +
          "player was forgotten. Open the new link on this device to carry on.",
        { name },
      )
    : t(
        "This browser no longer has the games of {name}. If you have a file " +
          "from “Save everything”, open it to bring them back.",
        { name },
      );
  return html`
    <section class="card stack">
      <p>${text}</p>
      <button onClick=${() => removePlayer(player)}>${t("Dismiss")}</button>
    </section>`;
}
