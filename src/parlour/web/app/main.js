// The page's entry point: it shows the screen for what follows the #.

import { GAME_UPGRADES } from "../games/routes.js";
import { HAS_SERVER } from "../net/host.js";
import { sendOutboxes, unsentChanges } from "../store/outbox.js";
import { followOtherTabs, upgradeStorage } from "../store/stored.js";
import { html } from "../ui/html.js";
import { loadStyles } from "../ui/styles.js";
import { guardTaps } from "../ui/taps.js";
import { followTheme } from "../ui/theme.js";
import { t } from "../ui/words.js";
import { render } from "../vendor/preact.js";
import { computed } from "../vendor/signals.js";
import { followAlerts } from "./alerts.js";
import { GAMES } from "./games.js";
import { watchGuests } from "./guests.js";
import {
  activePlayer,
  checkPlayers,
  devicePlayers,
  restorePlayers,
} from "./players.js";
import { ROUTES } from "./routes.js";
import { Loading, showSignIn, Unreachable } from "./screens/frame.js";
import { NOBODY } from "./seats.js";
import { followUpdates } from "./updates.js";

const GAME_STYLES = Object.keys(GAMES).map((g) => `games/${g}/${g}.css`);
// A screen that comes sooner than this needs no word that it is coming.
const LOADING_AFTER_MS = 500;
/** @type {Upgrades} */
const UPGRADES = {
  tables: async (old) => (await import("./upgrades.js")).tables(old),
  levels: async (old) => (await import("./upgrades.js")).levels(old),
  ...GAME_UPGRADES,
};

/**
 * Return what a route's path takes from an address, or null if it does not fit.
 * @param {string} path @param {string} address
 * @returns {Record<string, string> | null}
 */
function partsOf(path, address) {
  const pattern = path
    .replace("/*", "(?:/(?<rest>.*))?")
    .replace(/:(\w+)/g, "(?<$1>[^/]+)");
  const found = new RegExp(`^${pattern}$`).exec(address);
  return found && { ...found.groups };
}

/** @param {string} from The address of the screen before, if any. */
async function fetchScreen(from) {
  const address = location.hash.replace(/^#\/*|\/+$/g, "");
  // Without its players a screen is still of use, and a later one asks again.
  const restored = upgraded.then(() => restorePlayers().catch(() => {}));
  for (const { path, screen, styles = [] } of ROUTES) {
    const parts = partsOf(path, address);
    if (!parts) continue;
    const styled = loadStyles([...GAME_STYLES, ...styles]);
    const [Screen] = await Promise.all([screen(), styled, restored]);
    return html`<${Screen} ...${parts} from=${from} />`;
  }
}

/** Return a function that shows the screen for the page's address. */
function makeRouter() {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  let latest = 0;
  return async (from = "") => {
    const visit = ++latest;
    document.title = t("Parlour");
    render(null, root);
    const waiting = setTimeout(() => {
      if (visit === latest) render(html`<${Loading} />`, root);
    }, LOADING_AFTER_MS);
    const next = await fetchScreen(from).catch(() => html`<${Unreachable} />`);
    clearTimeout(waiting);
    if (visit !== latest) return;
    render(next, root);
    scrollTo(0, 0);
  };
}

const upgraded = HAS_SERVER
  ? restorePlayers().then(
      () => upgradeStorage(UPGRADES),
      () => {},
    )
  : import("./site.js").then(({ startSite }) => startSite());
document.getElementById("unloaded")?.remove();
const show = makeRouter();
showSignIn();
followOtherTabs();
followTheme();
guardTaps();
watchGuests();
sendOutboxes(devicePlayers);
computed(() => unsentChanges(NOBODY).length > 0).subscribe(async (waits) => {
  if (waits) (await import("./ownerless.js")).findOwner();
});
addEventListener("hashchange", (event) => show(event.oldURL));
addEventListener("tokenrefused", checkPlayers);
computed(() => activePlayer()?.token).subscribe(() =>
  dispatchEvent(new Event("playerchange")),
);
const shown = show();
followUpdates(shown);
if (HAS_SERVER) {
  shown.then(followAlerts);
  checkPlayers();
}
