// The heading and the notices that the screens share.

import { get, SIGN_IN, trouble } from "../../net/client.js";
import { HAS_SERVER } from "../../net/host.js";
import { useRead } from "../../net/read.js";
import { html, useState } from "../../ui/html.js";
import { Icon, IconButton } from "../../ui/icons.js";
import { Awaiting } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { render } from "../../vendor/preact.js";
import { mayMake } from "../players.js";

// A module that keeps failing must not keep the page reloading at full speed.
const RELOAD = { after: 2000 };
// The service worker leaves an address with this query to the browser.
const SIGN_IN_QUERY = "?sign-in";

/** @param {{to?: string, name?: string}} props */
export function HomeLink({ to = "#", name = t("Back") }) {
  const label = to === "#" ? t("Home") : name;
  return html`
    <a class="round" href=${to} aria-label=${label} title=${label}>
      <${Icon} name="back" />
    </a>`;
}

export const PrivacyLink = () => html`
  <a class="button quiet" href="#privacy">${t("What Parlour keeps")}</a>`;

/**
 * @param {{title: string, wide?: boolean, back?: string,
 *   children: unknown}} props
 */
export const Page = ({ title, wide, back, children }) => html`
  <main class="page stack ${wide ? "" : "narrow"}">
    <header class="row"><${HomeLink} to=${back} /><h1>${title}</h1></header>
    ${children}
  </main>`;

export const ToGames = () => html`
  <a class="button" href="#">${t("Go to the games")}</a>`;

/**
 * A screen that only says something. Without `children`, it leads home.
 * @param {{title: string, text: string, children?: unknown}} props
 */
export const Message = ({ title, text, children }) => html`
  <${Page} title=${title}>
    <p class="card">${text}</p>
    ${children ?? html`<${ToGames} />`}
  <//>`;

/** @param {{problem?: string}} props */
export const Loading = ({ problem }) => html`
  <${Page} title=${t("Loading")}>
    <${Awaiting} />
    <p role="status">${problem}</p>
  <//>`;

/** A browser never asks twice for a module that failed, so this reloads. */
function Reloading() {
  useRead(() => get("levels").then(() => location.reload()), [], RELOAD);
  useRead(() => get("levels"), []);
  return html`<${Loading} problem=${trouble.value?.message} />`;
}

/** A site's calls need no network, so this waits for the page's own file. */
function NotLoaded() {
  async function reloadIfThere() {
    // The browser's cache would answer this with no network, but not a reload.
    const page = await fetch("./", { cache: "no-cache" }).catch(() => null);
    if (page?.ok) location.reload();
  }
  useRead(reloadIfThere, [], { ...RELOAD, every: RELOAD.after });
  const problem = t("This screen opens when the network is back.");
  return html`<${Loading} problem=${problem} />`;
}

/** Stands in for a screen whose files did not come. */
export const Unreachable = HAS_SERVER ? Reloading : NotLoaded;

/** Say why a game has stopped following its table. @param {string} reason */
export const cutOff = (reason) =>
  HAS_SERVER ? t("Offline. {reason}", { reason }) : reason;

/** Says that the server is out of reach, for as long as it is. */
export function Offline() {
  const { message, code } = trouble.value ?? {};
  useRead(message ? () => get("levels") : null, []);
  if (!message || code === SIGN_IN) return null;
  if (!HAS_SERVER) return html`<p class="card" role="status">${message}</p>`;
  return html`
    <p class="card" role="status">
      <b>${navigator.onLine ? message : t("You are offline.")}</b>${" "}
      ${mayMake() && t("You can still keep score in points, to be sent later.")}
    </p>`;
}

function SignIn() {
  const { message, code } = trouble.value ?? {};
  useRead(code === SIGN_IN && (() => get("levels")), []);
  // It covers some controls, so it can be closed until the next screen.
  const [closedAt, close] = useState("");
  if (code !== SIGN_IN || closedAt === location.href) return null;
  const signIn = () => location.replace(SIGN_IN_QUERY + location.hash);
  return html`
    <aside class="card row sign-in" role="alert">
      <p class="grow">${message}</p>
      <button class="primary" onClick=${signIn}>${t("Sign in")}</button>
      <${IconButton} name="close" label=${t("Close")}
        onClick=${() => close(location.href)} />
    </aside>`;
}

/** From now on, lead to a proxy's password or login whenever it wants one. */
export function showSignIn() {
  const plain = location.origin + location.pathname + location.hash;
  // `fetch` refuses to work at an address that holds the password.
  if (new URL(document.baseURI).username) location.replace(plain);
  else if (location.search === SIGN_IN_QUERY) {
    history.replaceState(history.state, "", plain);
  }
  const root = document.body.appendChild(document.createElement("div"));
  render(html`<${SignIn} />`, root);
}
