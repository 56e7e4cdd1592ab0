// The people whom the active player has played, and blocking them.
import { get, postAgain } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html } from "../../ui/html.js";
import { ask } from "../../ui/question.js";
import { Problem } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { Action } from "../../ui/write.js";
import { activePlayer, nameOf } from "../players.js";
import { Page } from "./frame.js";

/** @typedef {Schemas["KnownPlayer"]} Opponent */

/** Read a player's opponents, if there is a player. @param {string} [token] */
export const useOpponents = (token) =>
  useRead(token ? () => get("me/opponents", { token }) : null, [token]);

export function Opponents() {
  const token = activePlayer()?.token;
  const { data, problem, reload } = useOpponents(token);
  /** @param {Opponent} _ */
  function blockable({ id, ...opponent }) {
    const name = nameOf(opponent);
    const block = () =>
      ask({
        title: t("Block {name}?", { name }),
        text: t(
          "They can no longer ask you to play, or seat you at a rematch.",
        ),
        yes: t("Yes, block"),
        no: t("No"),
        onYes: () =>
          postAgain("me/opponents/{id}/block", { id, token }).then(reload),
      });
    return html`
      <li key=${id}>
        <b class="grow">${name}</b>
        <button class="quiet" aria-label=${t("Block {name}", { name })}
          onClick=${block}>${t("Block")}</button>
      </li>`;
  }
  /** @param {Opponent} _ */
  function blocked({ id, ...opponent }) {
    const name = nameOf(opponent);
    const unblock = () =>
      postAgain("me/opponents/{id}/unblock", { id, token }).then(reload);
    return html`
      <li key="blocked ${id}">
        <span class="grow"><b>${name}</b><small>${t("Blocked")}</small></span>
        <${Action} class="quiet" aria-label=${t("Unblock {name}", { name })}
          onRun=${unblock}>${t("Unblock")}<//>
      </li>`;
  }
  const rows = [
    ...(data?.opponents ?? []).map(blockable),
    ...(data?.blocked ?? []).map(blocked),
  ];
  const about = t(
    "Once you have played someone, either of you can ask the other to a new " +
      "game, under “Set up a table”.",
  );
  return html`
    <${Page} title=${t("Your opponents")} back="#players">
      <p>${about}</p>
      <${Problem} message=${problem} unasked />
      ${rows.length > 0 && html`<ul class="card list">${rows}</ul>`}
    <//>`;
}
