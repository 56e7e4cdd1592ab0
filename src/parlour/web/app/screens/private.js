// What a private server says to someone who is not a member.
import { html } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { activePlayer, devicePlayers, isMember } from "../players.js";
import { Page } from "./frame.js";
import { JoinForm } from "./join.js";

const FOR_STRANGERS = t(
  "To play here, ask a member for an invitation, or for the link to their " +
    "table. Open the link, or paste it below.",
);
const FOR_GUESTS = t(
  "You are a guest, and can play at any table whose link you have. To start " +
    "games of your own, ask a member for an invitation.",
);
const FOR_PUPILS = t("As a pupil, you can play what your teacher has set.");

/** Says how to get in. */
export function PrivateNotice() {
  const player = activePlayer();
  let text = player ? FOR_GUESTS : FOR_STRANGERS;
  if (player?.class_id) text = FOR_PUPILS;
  const switching = html`
    <a class="button" href="#players">${t("Switch to a member")}</a>`;
  return html`
    <section class="card stack">
      <h2>${t("This server is private")}</h2>
      <p>${text}</p>
      <${JoinForm} />
      ${devicePlayers().some(isMember) && switching}
    </section>`;
}

/** Stands in for a screen that only members can use. */
export const MembersOnly = () => html`
  <${Page} title=${t("For members only")}><${PrivateNotice} /><//>`;
