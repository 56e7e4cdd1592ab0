// Light or dark: the device's choice, until the player makes one.
import { stored } from "../store/stored.js";
import { effect } from "../vendor/signals.js";

const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

const chosen = stored("dark", /** @type {boolean | null} */ (null));

export const isDark = () => chosen.value ?? deviceIsDark.matches;

/** @param {boolean} dark */
export const setDark = (dark) =>
  chosen.set(dark === deviceIsDark.matches ? null : dark);

export function followTheme() {
  function apply() {
    document.documentElement.classList.toggle("dark", isDark());
  }
  deviceIsDark.addEventListener("change", apply);
  effect(apply);
}
