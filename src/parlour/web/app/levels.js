// The computer's levels, and which one a player has asked for.
import { html } from "../ui/html.js";
import { t } from "../ui/words.js";
import { ownValue } from "./players.js";

export const NUMBERED = Array.from({ length: 12 }, (_, n) => `${n + 1}`);
/** @type {Record<string, string>} */
const NAMED = {
  easy: t("Easy bot"),
  medium: t("Medium bot"),
  hard: t("Hard bot"),
  expert: t("Expert bot"),
};
/** @type {Record<string, string>} */
const ENDS = { 1: t("Level 1 (gentlest)"), 12: t("Level 12 (expert)") };

/** @param {string} level */
export const levelName = (level) =>
  NAMED[level] ?? t("Level {level}", { level });

/** @param {string} level */
const option = (level) =>
  html`<option value=${level}>${ENDS[level] ?? levelName(level)}</option>`;

/** The numbered levels, for a menu. */
export const numberedOptions = () => NUMBERED.map(option);

/** Every level, for a seat's menu. */
export const LevelOptions = () => html`
  <optgroup label=${t("The computer, by level")}>${numberedOptions()}</optgroup>
  <optgroup label=${t("The computer, by name")}>
    ${Object.keys(NAMED).map(option)}
  </optgroup>`;

/** The level asked for, or "" to go by results. @param {string} game */
export const levelChoice = (game) => ownValue(`level.${game}`, "");

/** @param {string} game */
export const chosenLevel = (game) => levelChoice(game).value;
