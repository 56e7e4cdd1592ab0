// The licences of the site's software. They open in the page, since a page on
// the home screen has no Back button to leave a plain file by.
import { useRead } from "../net/read.js";
import { html, useState } from "../ui/html.js";
import { Awaiting, Dialog, Problem } from "../ui/widgets.js";
import { t } from "../ui/words.js";

// `make site` writes this file among the page's own, so it is kept offline.
const TEXTS = new URL(/* data */ "../licences.json", import.meta.url);

/** @returns {Promise<Record<string, string>>} */
const readTexts = async () => (await fetch(TEXTS)).json();

function Texts() {
  const { data: texts, error } = useRead(readTexts, []);
  const problem = t("The licences open when the network is back.");
  if (error) return html`<${Problem} message=${problem} />`;
  if (!texts) return html`<${Awaiting} />`;
  return Object.entries(texts).map(
    ([name, text]) => html`
      <details lang="en" dir="ltr">
        <summary>${name}</summary>
        <pre>${text}</pre>
      </details>`,
  );
}

export function Licences() {
  const [isOpen, setOpen] = useState(false);
  const dialog = html`
    <${Dialog} title=${t("Licences")} onClose=${() => setOpen(false)}>
      <div class="licences"><${Texts} /></div>
    <//>`;
  return html`
    <button class="quiet" onClick=${() => setOpen(true)}>
      ${t("Licences of the software in Parlour")}
    </button>
    ${isOpen && dialog}`;
}
