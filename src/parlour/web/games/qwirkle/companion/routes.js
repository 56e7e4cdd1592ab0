// The screens for the boxed game, fetched when they are wanted.
import { html } from "../../../ui/html.js";
import { loadStyles } from "../../../ui/styles.js";
import { linkedPosition } from "../position.js";

const STYLES = [
  "review.css",
  "companion/advice.css",
  "companion/marks.css",
  "companion/picker.css",
  "companion/sheet/keypad.css",
  "companion/sheet/ledger.css",
  "companion/layout.css",
];

/** @param {string} name @param {string[]} parts The rest of the address. */
async function screen(name, parts) {
  if (name === "analyse") {
    const { AnalysisBoard } = await import("./analysis/screen.js");
    return html`<${AnalysisBoard} linked=${linkedPosition(parts)} />`;
  }
  return null;
}

/** @param {string} name @param {string[]} parts */
export async function open(name, parts) {
  const styled = loadStyles(STYLES.map((file) => `games/qwirkle/${file}`));
  const [found] = await Promise.all([screen(name, parts), styled]);
  return found;
}
