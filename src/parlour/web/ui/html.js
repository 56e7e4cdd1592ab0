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

/** "1 tile", "2 tiles". @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

/** "a, b and c". @param {(string | null)[]} words */
export const listed = (words) =>
  [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** The sentence in something thrown. @param {unknown} error */
export const reason = (error) => /** @type {Error} */ (error).message;
