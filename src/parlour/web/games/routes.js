// What the games add to the page: screens, kinds of file, and stored values.
import { DECK_FILE, DECK_UPGRADES, PAIRS_ROUTES } from "./pairs/routes.js";
import {
  QWIRKLE_ROUTES,
  SHEET_FILE,
  SHEET_UPGRADES,
} from "./qwirkle/routes.js";

export { leavingSheet } from "./qwirkle/routes.js";

export const GAME_ROUTES = [...QWIRKLE_ROUTES, ...PAIRS_ROUTES];
export const GAME_FILES = [SHEET_FILE, DECK_FILE];
export const GAME_UPGRADES = { ...SHEET_UPGRADES, ...DECK_UPGRADES };
