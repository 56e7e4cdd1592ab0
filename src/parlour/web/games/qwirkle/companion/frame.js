// The layout that the sheet and the analysis board share.
import { HomeLink } from "../../../app/screens/frame.js";
import { html, useEffect } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";

/**
 * @param {{kind: string, title: string, tools: unknown, version?: number,
 *   back?: string, children: unknown}} props
 */
export function Frame({ kind, title, tools, version, back, children }) {
  useEffect(() => {
    document.title = t("{title} · Parlour", { title });
  }, [title]);
  return html`
    <main class="play companion ${kind}" data-version=${version}>
      <header class="bar">
        <${HomeLink} to=${back} />
        <h1 class="banner" aria-live="polite">${title}</h1>
        ${tools}
      </header>
      ${children}
    </main>`;
}
