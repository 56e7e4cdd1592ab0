// A page on the home screen that was given none of the browser's players.
import { HAS_SERVER } from "../../net/host.js";
import { html } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { devicePlayers, mayMake } from "../players.js";
import { JoinForm } from "./join.js";

const BY_FILE = t(
  "Played in your browser before? Choose “Save everything” there, and open " +
    "the file here.",
);

export function BringPlayer() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (!isInstalled || devicePlayers().length) return null;
  if (!HAS_SERVER) {
    return html`<a class="card resume" href="#everything">${BY_FILE}</a>`;
  }
  const text = t(
    "Played in your browser before? Tap your name there, choose “Use " +
      "another device”, copy the link and paste it below.",
  );
  // A private server's own notice follows, and has the box.
  const box = mayMake() && html`<${JoinForm} />`;
  return html`<section class="card stack"><p>${text}</p>${box}</section>`;
}
