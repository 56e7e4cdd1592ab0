// Arriving by a seat's link: asking whose seat it is to be.
import { NOT_FOUND, nullIf, postAgain } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html, useState } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { Action, Form } from "../../ui/write.js";
import { GAMES } from "../games.js";
import {
  activePlayer,
  asPlayer,
  devicePlayers,
  nameOf,
  UNNAMED,
} from "../players.js";
import { dropLink, keepLink, lookAt, NOBODY, placeOf } from "../seats.js";
import { Loading, Message, Page } from "./frame.js";
import { OwnName } from "./own-name.js";

/** Look at a link's table, and drop a link to the active player's own seat. */
async function lookByLink(
  /** @type {string} */ code,
  /** @type {string} */ token,
) {
  const state = await lookAt(code, token).catch(nullIf(NOT_FOUND));
  const name = state?.players[state.seat ?? -1]?.name ?? "";
  const player = activePlayer();
  const own = name && player && (await placeOf(code, player));
  if (own && own.name === name) dropLink(NOBODY, code, token);
  return { state, name };
}

/** @param {{code: string, token: string}} props */
export function SeatLink({ code, token }) {
  const { data, problem } = useRead(() => lookByLink(code, token), []);
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const drop = () => dropLink(NOBODY, code, token);
  if (!data) return html`<${Loading} problem=${problem} />`;
  const { state, name } = data;
  if (!state) {
    return html`
      <${Message} title=${t("This link does not work")}
        text=${t("Its seat has a newer link, or is gone. Ask the host.")}>
        <button onClick=${drop}>${t("Go to the table")}</button>
      <//>`;
  }

  /** @param {{token: string}} player */
  async function give(player) {
    if (state?.can_claim) {
      const body = { player: player.token };
      await postAgain("tables/{code}/claim", { code, token, body });
      dropLink(player.token, code);
    } else keepLink(player.token, code, token);
    drop();
  }

  const value = typed ?? (name === UNNAMED ? "" : name);
  const known = devicePlayers()
    .filter((player) => player.name !== value)
    .map(
      (player) => html`
        <${Action} onRun=${() => asPlayer(player.name, give)}>
          ${t("I am {name}", { name: nameOf(player) })}
        <//>`,
    );
  const { title } = GAMES[state.game];
  const about = name
    ? t("This link opens the seat of {name} at {title}.", { name, title })
    : t("This link hosts a table of {title}, and has no seat.", { title });
  return html`
    <${Page} title=${t("Whose seat is this?")}>
      <${Form} class="card stack" action=${t("Take the seat")}
        onRun=${() => asPlayer(value, give)}>
        <p>${about}</p>
        <${OwnName} value=${value} onChange=${setTyped} />
      <//>
      ${known}
      <button class="quiet" onClick=${drop}>
        ${t("Not mine: only watch")}
      </button>
    <//>`;
}
