// The entry point of a review that is one file, with its data inside it.
import { html } from "../../ui/html.js";
import { followTheme } from "../../ui/theme.js";
import { render } from "../../vendor/preact.js";
import { ReviewScreen } from "./screen.js";

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const review = JSON.parse(element("review").textContent ?? "");

followTheme();
render(html`<${ReviewScreen} review=${review} />`, element("app"));
