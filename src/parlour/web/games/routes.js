// The screens that the games add to the page, and the files that they open.
import { DECK_FILE, PAIRS_ROUTES } from "./pairs/routes.js";
import { QWIRKLE_ROUTES, SHEET_FILE } from "./qwirkle/routes.js";

export { leavingSheet } from "./qwirkle/routes.js";

export const GAME_ROUTES = [...QWIRKLE_ROUTES, ...PAIRS_ROUTES];
export const GAME_FILES = [SHEET_FILE, DECK_FILE];
