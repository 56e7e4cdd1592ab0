// The layout that the sheet and the analysis board share.
import { HomeLink } from "../../../app/screens/frame.js";
import { html, useEffect } from "../../../ui/html.js";

/**
 * @param {{kind: string, title: string, tools: unknown, version?: number,
 *   children: unknown}} props
 */
export function Frame({ kind, title, tools, version, children }) {
  useEffect(() => {
    document.title = `${title} · Parlour`;
  }, [title]);
  return html`
    <main class="companion ${kind}" data-version=${version}>
      <header class="bar">
        <${HomeLink} />
        <h1 class="banner" aria-live="polite">${title}</h1>
        ${tools}
      </header>
      ${children}
    </main>`;
}
