// The games that the page can show. No shared screen names one.
import { PAIRS } from "./pairs/kind.js";
import { QWIRKLE } from "./qwirkle/kind.js";

/** @type {Record<string, GameKind>} */
export const GAMES = { qwirkle: QWIRKLE, pairs: PAIRS };

export const LEVELS = ["easy", "medium", "hard", "expert"];
