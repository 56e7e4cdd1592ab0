// Answering someone who has asked the active player to a table.
import { nullIf, postAgain, STALE } from "../../net/client.js";
import { html } from "../../ui/html.js";
import { ask } from "../../ui/question.js";
import { listed, t } from "../../ui/words.js";
import { Action } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { activePlayer } from "../players.js";
import { REPORTED } from "./reported.js";

/** @param {string} code @param {boolean} block */
function decline(code, block = false) {
  const call = { code, token: activePlayer()?.token, body: { block } };
  // It is refused if the table was closed, or an earlier answer was lost.
  return postAgain("tables/{code}/decline", call).catch(nullIf(STALE));
}

/** @param {{state: State, onAccept(): Promise<void>}} props */
export function Asked({ state, onAccept }) {
  const { code, game, players, reported } = state;
  const { title } = GAMES[game];
  const names = listed(players.map(({ name }) => name));
  const heading = names
    ? t("Play {title} with {names}?", { title, names })
    : t("Play {title}?", { title });
  /** @type {import("../../ui/write.js").Change} */
  const refuse = (here) => decline(code).then(() => here.replace("#"));
  /** @type {import("../../ui/write.js").Change} */
  const block = (here) =>
    ask({
      title: t("Block the host?"),
      text: t(
        "They can no longer ask you to play, or seat you at a rematch. To " +
          "undo that, tap your name on the home page.",
      ),
      yes: t("Yes, block"),
      no: t("No"),
      onYes: () => decline(code, true).then(() => here.replace("#")),
    });
  return html`
    <section class="card stack">
      <h2>${heading}</h2>
      <p class="note">${t("You are invited, and a seat is kept for you.")}</p>
      ${reported && html`<p class="note">${REPORTED}</p>`}
      <${Action} class="primary" onRun=${onAccept}>${t("Accept")}<//>
      <${Action} onRun=${refuse}>${t("Decline")}<//>
      <${Action} class="quiet" onRun=${block}>${t("Decline and block")}<//>
    </section>`;
}
