// The page's entry point: it picks a screen from what follows the #.
import { readCode } from "./codes.js";
import { GAMES } from "./games.js";
import { addTicket, ticketsFor } from "./memory.js";
import { devicePlayers, restorePlayers, trySync } from "./players.js";
import { ROUTES } from "./routes.js";
import { sendOutboxes } from "../store/outbox.js";
import { followOtherTabs } from "../store/stored.js";
import { upgradeStorage } from "../store/upgrade.js";
import { Loading, Unreachable } from "./screens/frame.js";
import { Home } from "./screens/home.js";
import { fromHere } from "../ui/address.js";
import { html } from "../ui/html.js";
import { loadStyles } from "../ui/styles.js";
import { guardTaps } from "../ui/taps.js";
import { followTheme } from "../ui/theme.js";
import { render } from "../vendor/preact.js";

const GAME_STYLES = Object.keys(GAMES).map((g) => `games/${g}/${g}.css`);
// A screen that comes sooner than this needs no word that it is coming.
const LOADING_AFTER_MS = 500;

/**
 * Return what a route's path takes from an address, or null if it does not fit.
 * @param {string} path @param {string} address
 * @returns {Record<string, string> | null}
 */
function partsOf(path, address) {
  const pattern = path
    .replace("/*", "(?:/(?<rest>.*))?")
    .replace(/:(\w+)/g, "(?<$1>[^/]+)");
  const found = new RegExp(`^${pattern}/?$`).exec(address);
  return found && { ...found.groups };
}

// Other screens are fetched when they are wanted, to keep home light.
/** @param {string} from The address of the screen before, if any. */
async function screen(from) {
  const [first, ...rest] = location.hash.slice(1).split("/");
  const [second, third] = rest;
  const here = fromHere();
  // Without its players a screen is still of use, and a later one asks again.
  await restorePlayers().catch(() => {});
  await upgradeStorage();
  for (const { path, screen, styles = [] } of ROUTES) {
    const parts = partsOf(path, location.hash.slice(1));
    if (!parts) continue;
    const [Screen] = await Promise.all([screen(parts), loadStyles(styles)]);
    return html`<${Screen} ...${parts} />`;
  }
  const isGame = Object.keys(GAMES).includes(second);
  if (first === "new" && isGame) {
    await GAMES[second].loadOptions?.();
    const { Setup } = await import("./screens/setup.js");
    return html`<${Setup} game=${second} />`;
  }
  if (first === "learn" && isGame && "loadLesson" in GAMES[second]) {
    const { openLesson } = await import("./lesson.js");
    return openLesson(second, readCode(third ?? ""), from);
  }
  if (first === "games") {
    const { History } = await import("./screens/history.js");
    return html`<${History} />`;
  }
  if (first === "players") {
    const { Who } = await import("./screens/who.js");
    return html`<${Who} />`;
  }
  if (first === "player") {
    const { arrive } = await import("./screens/arrival.js");
    return arrive(second, here);
  }
  for (const { companion } of Object.values(GAMES)) {
    if (Object.keys(companion?.screens ?? {}).includes(first)) {
      return companion?.open?.(first, rest);
    }
  }
  const code = readCode(first);
  if (!code) return html`<${Home} />`;
  if (second) {
    const known = ticketsFor(code).some(({ token }) => token === second);
    if (!known && /^\w+$/.test(second)) {
      addTicket(code, { token: second, name: null });
    }
    // A seat's link is a secret: keep it out of sight and out of history.
    here.rewrite(`#${code}`);
  }
  const [{ Table }] = await Promise.all([
    import("./screens/table.js"),
    ...Object.values(GAMES).map((game) => game.loadPlay?.()),
  ]);
  return html`<${Table} code=${code} />`;
}

/** Return a function that shows the screen for the page's address. */
function makeRouter() {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  let latest = 0;
  return async (from = "") => {
    const visit = ++latest;
    document.title = "Parlour";
    render(null, root);
    const waiting = setTimeout(() => {
      if (visit === latest) render(html`<${Loading} />`, root);
    }, LOADING_AFTER_MS);
    const parts = [screen(from), loadStyles(GAME_STYLES)];
    const next = await Promise.all(parts).then(
      ([ready]) => ready,
      () => html`<${Unreachable} />`,
    );
    clearTimeout(waiting);
    if (visit !== latest) return;
    render(next, root);
    scrollTo(0, 0);
  };
}

const show = makeRouter();
followOtherTabs();
sendOutboxes(devicePlayers);
followTheme();
guardTaps();
addEventListener("hashchange", (event) => show(event.oldURL));
show();
trySync();
