// The games that the page can show. No other shared file names one.
// The folder games/NAME holds NAME.css, board.css, review.js and review.css.
import { PAIRS } from "../games/pairs/ui.js";
import { QWIRKLE } from "../games/qwirkle/ui.js";

/** @type {Record<string, GameUI>} */
export const GAMES = { qwirkle: QWIRKLE, pairs: PAIRS };
