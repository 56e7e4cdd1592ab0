// The computer's levels, and which one a player has asked for.
import { capital, html } from "../ui/html.js";
import { prefer, preference } from "./memory.js";
import { activePlayer } from "./players.js";

const NAMED = ["easy", "medium", "hard", "expert"];
export const NUMBERED = Array.from({ length: 12 }, (_, n) => `${n + 1}`);
/** @type {Record<string, string>} */
const NOTES = { 1: " (gentlest)", 12: " (expert)" };
const CHOICES = `levels${location.pathname}`;

/** "Level 3" or "Easy". @param {string} level */
export const levelName = (level) =>
  NUMBERED.includes(level) ? `Level ${level}` : capital(level);

/** The numbered levels, for a menu. */
export const numberedOptions = () =>
  NUMBERED.map(
    (level) => html`
      <option value=${level}>${levelName(level)}${NOTES[level]}</option>`,
  );

/** Every level, for a seat's menu. */
export const LevelOptions = () => html`
  <optgroup label="The computer, by level">${numberedOptions()}</optgroup>
  <optgroup label="The computer, by name">
    ${NAMED.map(
      (level) => html`<option value=${level}>${capital(level)} bot</option>`,
    )}
  </optgroup>`;

const choices = () =>
  preference(CHOICES, /** @type {Record<string, string>} */ ({}));

/** @param {string} game */
const choiceKey = (game) => `${game} ${activePlayer()?.token ?? ""}`;

/** The level asked for, or "" to go by results. @param {string} game */
export const chosenLevel = (game) => choices()[choiceKey(game)] ?? "";

/** @param {string} game @param {string} level */
export function chooseLevel(game, level) {
  prefer(CHOICES, { ...choices(), [choiceKey(game)]: level });
}
