// The entry point of a review that is one file, with its data inside it.
import { html } from "../../ui/html.js";
import { guardTaps } from "../../ui/taps.js";
import { followTheme } from "../../ui/theme.js";
import { render } from "../../vendor/preact.js";
import { ReviewContext } from "./frame.js";
import { ReviewScreen } from "./screen.js";

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/** Unpack the file's review, and show it. @param {ReviewUI} ui */
export async function show(ui) {
  followTheme();
  guardTaps();
  const packed = atob(JSON.parse(element("review").textContent ?? ""));
  const bytes = Uint8Array.from(packed, (byte) => byte.charCodeAt(0));
  const unzip = new DecompressionStream("gzip");
  const json = new Response(new Blob([bytes]).stream().pipeThrough(unzip));
  const screen = html`
    <${ReviewContext.Provider} value=${ui}>
      <${ReviewScreen} review=${await json.json()} />
    <//>`;
  render(screen, element("app"));
}
