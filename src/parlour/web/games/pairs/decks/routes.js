// The screens for decks, fetched when they are wanted.
import { html } from "../../../ui/html.js";
import { loadStyles } from "../../../ui/styles.js";

/** @param {string[]} parts What follows #decks/ in the address. */
async function screen([id, action]) {
  if (!id) {
    const { Shelf } = await import("./shelf.js");
    return html`<${Shelf} />`;
  }
  if (id === "new" || action === "edit") {
    const { openEditor } = await import("./editor.js");
    return openEditor(id);
  }
  const { DeckPage } = await import("./deck.js");
  return html`<${DeckPage} id=${id} />`;
}

/** @param {string[]} parts */
export async function open(parts) {
  const styled = loadStyles(["games/pairs/decks/decks.css"]);
  const [found] = await Promise.all([screen(parts), styled]);
  return found;
}
