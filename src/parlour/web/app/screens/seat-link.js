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
  knownAs,
  nameOf,
  UNNAMED,
} from "../players.js";
import {
  dropLink,
  keepLink,
  lookAt,
  NOBODY,
  newcomerAt,
  placeOf,
} from "../seats.js";
import { Loading, Message, Page } from "./frame.js";
import { OwnName } from "./own-name.js";

const OWNED = t(
  "It has a player already. Here you would play for them, and the result " +
    "stays in their record.",
);

/** Look at a link's table, and drop a link to the active player's own seat. */
async function lookByLink(
  /** @type {string} */ code,
  /** @type {string} */ token,
) {
  const state = await lookAt(code, token).catch(nullIf(NOT_FOUND));
  const name = state?.players[state.seat ?? -1]?.name ?? "";
  const player = activePlayer();
  const ownName = state && player && (await placeOf(code, player))?.name;
  if (name && ownName === name) dropLink(NOBODY, code, token);
  return { state, name, ownName };
}

/** @param {{code: string, token: string}} props */
export function SeatLink({ code, token }) {
  const { data, problem } = useRead(() => lookByLink(code, token), []);
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const drop = () => dropLink(NOBODY, code, token);
  if (!data) return html`<${Loading} problem=${problem} />`;
  const { state, name, ownName } = data;
  if (!state) {
    return html`
      <${Message} title=${t("This link does not work")}
        text=${t("Its seat has a newer link, or is gone. Ask the host.")}>
        <button onClick=${drop}>${t("Go to the table")}</button>
      <//>`;
  }

  /** @param {string} owner */
  async function giveTo(owner) {
    // This comes first, so that a refusal leaves the same player active.
    const known = knownAs(owner);
    const held = known && (await placeOf(code, known))?.name;
    if (held && held !== name) {
      throw new Error(t("{name} has another seat here.", { name: held }));
    }
    /** @param {import("../players.js").DevicePlayer} player */
    async function take(player) {
      if (held || !state?.can_claim) return keepLink(player.token, code, token);
      const body = { player: player.token };
      await postAgain("tables/{code}/claim", { code, token, body });
      dropLink(player.token, code);
    }
    await asPlayer(owner, take, newcomerAt(code, token));
    drop();
  }

  const value = typed ?? (name === UNNAMED ? "" : name);
  const known = devicePlayers()
    .filter((player) => player.name !== value)
    .map(
      (player) => html`
        <${Action} key=${player.token} onRun=${() => giveTo(player.name)}>
          ${t("I am {name}", { name: nameOf(player) })}
        <//>`,
    );
  const isOwned = name && !state.can_claim && state.status !== "over";
  const { title } = GAMES[state.game];
  const about = name
    ? t("This link opens the seat of {name} at {title}.", { name, title })
    : t("This link hosts a table of {title}, and has no seat.", { title });
  return html`
    <${Page} title=${t("Whose seat is this?")}>
      <${Form} class="card stack" action=${t("Take the seat")}
        onRun=${() => giveTo(value)}>
        <p>${about} ${isOwned && OWNED}</p>
        <${OwnName} value=${value} onChange=${setTyped} />
      <//>
      ${known}
      <button class="quiet" onClick=${drop}>
        ${ownName ? t("Back to my own seat") : t("Not mine: only watch")}
      </button>
    <//>`;
}
