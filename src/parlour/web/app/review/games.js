// The games that a review can show.
import { PAIRS } from "../../games/pairs/review.js";
import { QWIRKLE } from "../../games/qwirkle/review.js";

/** @type {Record<string, ReviewUI>} */
export const REVIEW_UIS = { qwirkle: QWIRKLE, pairs: PAIRS };
