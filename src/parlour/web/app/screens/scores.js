// The scores, who is here, and whose turn it is.

import { TABLES } from "../../games/tables.js";
import { HAS_SERVER } from "../../net/host.js";
import { classes, html } from "../../ui/html.js";
import { Avatar } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { GAMES } from "../games.js";

/** @param {{state: State, connected: number[]}} props */
export function Scores({ state, connected }) {
  const { view, players, status } = state;
  const [{ score }, { solo }] = [GAMES[state.game], TABLES[state.game]];
  const last = view.history.at(-1);
  const rows = players.map((player, seat) => {
    const toMove = status === "playing" && seat === view.turn;
    const away = !player.bot && !connected.includes(seat);
    const presence = html`
      <small class="presence">${away ? t("away") : t("here")}</small>`;
    const gain = html`
      <span class="gain" key=${view.history.length} aria-hidden="true">
        +${last?.points}
      </span>`;
    return html`
      <li class=${classes({ [`seat-${seat}`]: true, toMove, away })}>
        <${Avatar} player=${player} seat=${seat} />
        <span class="who">
          <b>${player.name}</b>
          ${players.length === 1 && html`<small>${solo?.(state)}</small>`}
          ${HAS_SERVER && !player.bot && presence}
        </span>
        <span class="score" aria-hidden="true">${view.scores[seat]}</span>
        <span class="unseen">${score(view.scores[seat])}</span>
        ${last?.seat === seat && last.points > 0 && gain}
      </li>`;
  });
  return html`
    <ul class=${classes({ scores: true, crowded: players.length > 2 })}
      aria-label=${t("Scores")}>${rows}</ul>`;
}
