// Preact and htm, joined. Whatever a template is given stays text.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export * from "../vendor/hooks.js";
export const html = htm.bind(h);

/** Join the names whose values are true. @param {object} names */
export const classes = (names) =>
  Object.entries(names)
    .flatMap(([name, on]) => (on ? [name] : []))
    .join(" ");

/** The sentence in something thrown. @param {unknown} error */
export const reason = (error) => /** @type {Error} */ (error).message;
