// Light or dark: the device's choice, until the player makes one.
import { prefer, preference } from "../app/memory.js";

const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => preference("dark", deviceIsDark.matches);

const apply = () => document.documentElement.classList.toggle("dark", isDark());

/** @param {boolean} dark */
export function setDark(dark) {
  prefer("dark", dark === deviceIsDark.matches ? null : dark);
  apply();
}

export function followTheme() {
  deviceIsDark.addEventListener("change", apply);
  apply();
}
