// The page's entry point: it picks a screen from what follows the #.
import { GAMES } from "./games.js";
import { addTicket, ticketsFor } from "./memory.js";
import { Unreachable } from "./screens/frame.js";
import { Home } from "./screens/home.js";
import { Setup } from "./screens/setup.js";
import { html } from "../ui/html.js";
import { loadStyles } from "../ui/styles.js";
import { followTheme } from "../ui/theme.js";
import { render } from "../vendor/preact.js";

const GAME_STYLES = Object.keys(GAMES).map((g) => `games/${g}/${g}.css`);

// Tables and reviews are fetched when they are wanted, to keep home light.
async function screen() {
  const [first, second] = location.hash.slice(1).split("/");
  if (first === "new" && Object.keys(GAMES).includes(second)) {
    return html`<${Setup} game=${second} />`;
  }
  if (first === "review") {
    const { openReview } = await import("./review/served.js");
    return openReview(second);
  }
  // As the server reads it, so that one table has one name here.
  const code = first
    .toUpperCase()
    .replace(/%20|[^0-9A-Z]/g, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  if (!code) return html`<${Home} />`;
  if (second) {
    const known = ticketsFor(code).some(({ token }) => token === second);
    if (!known && /^\w+$/.test(second)) {
      addTicket(code, { token: second, name: null });
    }
    // A seat's link is a secret: keep it out of sight and out of history.
    history.replaceState(null, "", `#${code}`);
  }
  const { Table } = await import("./screens/table.js");
  return html`<${Table} code=${code} />`;
}

async function show() {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  document.title = "Parlour";
  render(null, root);
  const coming = Promise.all([screen(), loadStyles(GAME_STYLES)]).then(
    ([ready]) => ready,
    () => html`<${Unreachable} />`,
  );
  const { hash } = location;
  const next = await coming;
  if (location.hash !== hash) return;
  render(next, root);
  scrollTo(0, 0);
}

followTheme();
addEventListener("hashchange", show);
show();
