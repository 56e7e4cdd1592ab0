// The heading that the screens outside a game share.
import { get } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { t } from "../../ui/words.js";

// A module that keeps failing must not keep the page reloading at full speed.
const RELOAD = { after: 2000 };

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

/**
 * A screen that only says something. Without `children`, it leads home.
 * @param {{title: string, text: string, children?: unknown}} props
 */
export const Message = ({ title, text, children }) => html`
  <${Page} title=${title}>
    <p class="card">${text}</p>
    ${children ?? html`<a class="button" href="#">${t("Go to the games")}</a>`}
  <//>`;

/** @param {{problem?: string}} props */
export const Loading = ({ problem }) => html`
  <${Page} title=${t("Loading")}>
    <progress aria-label=${t("Loading")} />
    <p role="status">${problem}</p>
  <//>`;

/** A browser never asks twice for a module that failed, so this reloads. */
export function Unreachable() {
  useRead(() => get("levels").then(() => location.reload()), [], RELOAD);
  return html`<${Loading} problem=${t("The server cannot be reached.")} />`;
}
