// The page's entry point: it picks a screen from what follows the #.
import { GAMES } from "./games.js";
import { addTicket, ticketsFor } from "./memory.js";
import { Home } from "./screens/home.js";
import { Setup } from "./screens/setup.js";
import { Table } from "./screens/table.js";
import { html } from "./ui/html.js";
import { followTheme } from "./ui/theme.js";
import { render } from "./vendor/preact.js";

function screen() {
  const [first, second] = location.hash.slice(1).split("/");
  if (first === "new" && Object.keys(GAMES).includes(second)) {
    return html`<${Setup} game=${second} />`;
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
  return html`<${Table} code=${code} />`;
}

function show() {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  document.title = "Parlour";
  render(null, root);
  render(screen(), root);
  scrollTo(0, 0);
}

followTheme();
addEventListener("hashchange", show);
show();
