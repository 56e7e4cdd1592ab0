// The heading that the screens outside a game share.
import { html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";

export const HomeLink = () => html`
  <a class="round" href="#" aria-label="Home" title="Home">
    <${Icon} name="back" />
  </a>`;

/** @param {{title: string, wide?: boolean, children: unknown}} props */
export const Page = ({ title, wide, children }) => html`
  <main class="page stack ${wide ? "" : "narrow"}">
    <header class="row"><${HomeLink} /><h1>${title}</h1></header>
    ${children}
  </main>`;

// A browser never asks twice for a module that failed, so only this helps.
export const Unreachable = () => html`
  <${Page} title="The server cannot be reached">
    <button onClick=${() => location.reload()}>Try again</button>
  <//>`;
