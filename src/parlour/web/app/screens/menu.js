// The sheet behind the menu button: the game so far, the table, the rules.

import { TABLES } from "../../games/tables.js";
import { nullIf, postAgain, STALE } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { html, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { chime, wantsSound } from "../../ui/sound.js";
import { isDark, setDark } from "../../ui/theme.js";
import { Choice, Dialog, Switch } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { Action } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { AlertSwitch } from "./alert-switch.js";
import { TableLink } from "./invite.js";
import { Log } from "./log.js";
import { askToQuit } from "./quit.js";
import { Seats } from "./seat-list.js";

const TABS = [
  { value: "game", label: t("Game") },
  { value: "seats", label: t("Seats") },
  ...(HAS_SERVER ? [{ value: "invite", label: t("Invite") }] : []),
  { value: "help", label: t("Help") },
];

/**
 * @param {{state: State, places: Place[], inPlay: Place[], connected: number[],
 *   extras: unknown, onClose(): void}} props
 */
export function Menu({ state, places, inPlay, connected, extras, onClose }) {
  const { code, game } = state;
  const [{ title, rules }, { help, Settings }] = [GAMES[game], TABLES[game]];
  const [tab, setTab] = useState(TABS[0].value);
  const inForce = rules.find(({ value }) => value === state.rules) ?? rules[0];
  /** @param {boolean} on */
  function switchSound(on) {
    wantsSound.set(on);
    chime();
  }
  const waysOut = html`
    <${WaysOut} state=${state} inPlay=${inPlay} onDone=${onClose} />`;
  const alerts = html`<${AlertSwitch} />`;
  const lesson = html`
    <a class="button" href="#learn/${game}/${code}">
      ${t("Take the two-minute lesson")}
    </a>`;
  /** @type {Record<string, unknown>} */
  const tabs = {
    game: html`
      ${state.status === "playing" && inPlay.length > 0 && waysOut}
      <div>
        <${Switch} label=${t("Chime on my turn")} on=${wantsSound.value}
          onChange=${switchSound} />
        <${Switch} label=${t("Dark theme")} on=${isDark()}
          onChange=${setDark} />
      </div>
      ${inPlay.length > 0 && state.players.length > 1 && alerts}
      ${Settings && html`<${Settings} />`}
      ${extras}
      <${Log} state=${state} />`,
    seats: html`
      <${Seats} state=${state} places=${places} connected=${connected} />`,
    invite: html`
      <p class="note">
        ${t("Anyone with this link can watch, and sees no hand.")}
      </p>
      <${TableLink} code=${code} token=${places.at(0)?.token} />`,
    help: html`
      <p>
        <b>${t("{name} rules.", { name: inForce.label })}</b> ${inForce.about}
      </p>
      ${"loadLesson" in GAMES[game] && lesson}
      ${help.map((paragraph) => html`<p>${paragraph}</p>`)}`,
  };
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <div class="menu stack">
        <${Choice} legend=${t("Show")} options=${TABS} value=${tab}
          onChange=${setTab} />
        ${tabs[tab]}
      </div>
    <//>`;
}

/**
 * Taking a move back, and resigning.
 * @param {{state: State, inPlay: Place[], onDone(): void}} props
 */
function WaysOut({ state, inPlay, onDone }) {
  const { code, players, resigned, take_backs, can_decline } = state;
  async function takeBack() {
    const call = { code, token: inPlay[0].token, body: { take_backs } };
    // It is stale if an earlier try only lost its answer.
    await postAgain("tables/{code}/take-back", call).catch(nullIf(STALE));
    onDone();
  }
  /** @param {Place} place */
  function label({ name }) {
    if (inPlay.length === 1) {
      return can_decline ? t("Decline the game") : t("Resign");
    }
    return can_decline
      ? t("Decline as {name}", { name })
      : t("Resign as {name}", { name });
  }
  const people = players.filter(({ bot }) => !bot).length + resigned.length;
  const undo = html`
    <${Action} disabled=${!state.can_take_back} onRun=${takeBack}>
      <${Icon} name="undo" />${t("Take back my move")}
    <//>`;
  const resigns = inPlay.map((place) => {
    const title = inPlay.length > 1 ? label(place) : undefined;
    const resign = async () =>
      (await askToQuit(state, place.token, title)) && onDone();
    return html`<button onClick=${resign}>${label(place)}</button>`;
  });
  const stakes = state.counts
    ? t(
        "This game counts towards ratings once everyone has moved, unless a " +
          "hint or a take-back is used.",
      )
    : t("This game does not count towards ratings.");
  if (state.reported) {
    return html`
      <div class="buttons">${resigns}</div>
      <p class="note">
        ${t("This game’s result is reported, so no move can be taken back.")}
      </p>`;
  }
  return html`
    <div class="buttons">${people === 1 && undo}${resigns}</div>
    <p class="note">${stakes}</p>`;
}
