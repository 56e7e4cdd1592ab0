// The screens that the games add to the page.
import { PAIRS_ROUTES } from "./pairs/routes.js";
import { QWIRKLE_ROUTES } from "./qwirkle/routes.js";

export const GAME_ROUTES = [...PAIRS_ROUTES, ...QWIRKLE_ROUTES];
