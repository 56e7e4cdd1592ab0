// The sheet behind the menu button: the game so far, the table, the rules.
import { GAMES } from "../games.js";
import { prefer, preference } from "../memory.js";
import { html, useState } from "../../ui/html.js";
import { chime } from "../../ui/sound.js";
import { isDark, setDark } from "../../ui/theme.js";
import { Choice, Dialog, Switch } from "../../ui/widgets.js";
import { GiveUp } from "./give-up.js";
import { TableLink } from "./invite.js";
import { Log } from "./log.js";
import { Seats } from "./seats.js";

const TABS = ["Game", "Seats", "Invite", "Help"];

/**
 * @param {{state: State, tickets: Ticket[], token: string | null,
 *   seats: Ticket[], connected: number[], extras: unknown,
 *   onClose(): void}} props
 */
export function Menu(props) {
  const { state, tickets, token, seats, connected, extras, onClose } = props;
  const { title, help, rules, Settings } = GAMES[state.game];
  const [tab, setTab] = useState(TABS[0]);
  const [sound, setSound] = useState(preference("sound", false));
  const [dark, showDark] = useState(isDark());
  const inForce = rules.find(({ value }) => value === state.rules);
  /** @param {boolean} on */
  function switchSound(on) {
    prefer("sound", on);
    setSound(on);
    chime();
  }
  /** @param {boolean} on */
  function switchDark(on) {
    setDark(on);
    showDark(on);
  }
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <div class="menu stack">
        <${Choice} legend="Show" value=${tab} onChange=${setTab}
          options=${TABS.map((value) => ({ value, label: value }))} />
        ${tab === "Game" && html`
          <${GiveUp} state=${state} seats=${seats} token=${token}
            onDone=${onClose} />
          <div>
            <${Switch} label="Chime on my turn" on=${sound}
              onChange=${switchSound} />
            <${Switch} label="Dark theme" on=${dark} onChange=${switchDark} />
          </div>
          ${Settings && html`<${Settings} />`}
          ${extras}
          <${Log} state=${state} />`}
        ${tab === "Seats" && html`
          <${Seats} state=${state} tickets=${tickets}
            connected=${connected} />`}
        ${tab === "Invite" && html`
          <p class="note">Anyone with this link can watch, and sees no hand.</p>
          <${TableLink} code=${state.code} token=${token} />`}
        ${tab === "Help" && html`
          <p><b>${inForce?.label} rules.</b> ${inForce?.about}</p>
          ${"loadLesson" in GAMES[state.game] && html`
            <a class="button" href="#learn/${state.game}/${state.code}">
              Take the two-minute lesson
            </a>`}
          ${help.map((paragraph) => html`<p>${paragraph}</p>`)}`}
      </div>
    <//>`;
}
