// What only the site with no server has: its start, and a notice.
import { showStatus } from "../browser/status.js";
import { get } from "../net/client.js";
import { keepSpare } from "../store/spare.js";
import { html } from "../ui/html.js";
import { t } from "../ui/words.js";
import { lastListing } from "./listing.js";
import { activePlayer, checkPlayers } from "./players.js";
import { Message } from "./screens/frame.js";

// The screen that has just opened has its own calls answered first.
const LIST_AFTER_MS = 2000;
const ONE_DEVICE = t(
  "That needs other devices, and this Parlour runs on your device alone.",
);

/** Note the player's games, so that the next visit's home page has them. */
async function noteListing() {
  const token = activePlayer()?.token;
  const me = token && (await get("me", { token }).catch(() => null));
  if (me && token === activePlayer()?.token) lastListing(token).set(me);
}

/** Get the stored values ready. This never waits for Python. */
export async function startSite() {
  showStatus();
  addEventListener("hashchange", () => setTimeout(noteListing, LIST_AFTER_MS));
  document.addEventListener("visibilitychange", noteListing);
  // Where IndexedDB fails, the app's own store says so.
  await keepSpare().catch(() => {});
  checkPlayers();
}

/** Stands in for a screen that is for other devices. */
export const NeedsServer = () => html`
  <${Message} title=${t("Not offered here")} text=${ONE_DEVICE} />`;
