// The games that the page can show. No shared screen names one.
import { PAIRS } from "../games/pairs/ui.js";
import { QWIRKLE } from "../games/qwirkle/ui.js";

/** @type {Record<string, GameUI>} */
export const GAMES = { qwirkle: QWIRKLE, pairs: PAIRS };

export const LEVELS = ["easy", "medium", "hard", "expert"];
