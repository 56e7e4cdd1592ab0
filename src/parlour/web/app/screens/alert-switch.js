// Turning a player's alerts on and off, or saying why there can be none.
import { HAS_SERVER } from "../../net/host.js";
import { html } from "../../ui/html.js";
import { Problem, Switch } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { useWrite } from "../../ui/write.js";
import { turnAlertsOn, wantsAlerts, whyNoAlerts } from "../alerts.js";
import { activePlayer } from "../players.js";

const ABOUT = t(
  "This device tells you of your turn, an invitation and a game’s end, even " +
    "with Parlour closed.",
);

/** Whether alerts will come to a player here. @param {string} token */
export const hasAlerts = (token) =>
  wantsAlerts(token).value &&
  !whyNoAlerts() &&
  Notification.permission === "granted";

export function AlertSwitch() {
  const { run, busy, problem } = useWrite();
  const player = activePlayer();
  if (!HAS_SERVER || !player || player.class_id) return null;
  const { token } = player;
  const label = t("Turn alerts");
  const why = whyNoAlerts();
  if (why) return html`<div><b>${label}</b><p class="note">${why}</p></div>`;
  /** @param {boolean} on */
  const change = (on) =>
    run(() => (on ? turnAlertsOn(token) : wantsAlerts(token).set(null)));
  return html`
    <div aria-busy=${busy}>
      <${Switch} label=${label} on=${busy || hasAlerts(token)}
        onChange=${change} />
      <p class="note">${busy ? t("Turning alerts on…") : ABOUT}</p>
      <${Problem} message=${problem} />
    </div>`;
}
