// The heading that the screens outside a game share.
import { html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";

/** @param {{to?: string}} props */
export function HomeLink({ to = "#" }) {
  const label = to === "#" ? "Home" : "Back";
  return html`
    <a class="round" href=${to} aria-label=${label} title=${label}>
      <${Icon} name="back" />
    </a>`;
}

/**
 * @param {{title: string, wide?: boolean, back?: string,
 *   children: unknown}} props
 */
export const Page = ({ title, wide, back, children }) => html`
  <main class="page stack ${wide ? "" : "narrow"}">
    <header class="row"><${HomeLink} to=${back} /><h1>${title}</h1></header>
    ${children}
  </main>`;

export const Loading = () => html`
  <${Page} title="Loading"><progress aria-label="Loading" /><//>`;

// A browser never asks twice for a module that failed, so only this helps.
export const Unreachable = () => html`
  <${Page} title="The server cannot be reached">
    <button onClick=${() => location.reload()}>Try again</button>
  <//>`;
