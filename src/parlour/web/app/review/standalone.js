// The entry point of a review that is one file, with its data inside it.
import { GAMES } from "../games.js";
import { html } from "../../ui/html.js";
import { guardTaps } from "../../ui/taps.js";
import { followTheme } from "../../ui/theme.js";
import { render } from "../../vendor/preact.js";
import { ReviewScreen } from "./screen.js";

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const review = JSON.parse(element("review").textContent ?? "");

followTheme();
guardTaps();
GAMES[review.report.game].loadReview().then((ui) => {
  render(html`<${ReviewScreen} review=${review} ui=${ui} />`, element("app"));
});
