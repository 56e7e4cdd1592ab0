// The games that a review can show.
import { PAIRS } from "./pairs.js";
import { QWIRKLE } from "./qwirkle.js";

/** @type {Record<string, ReviewKind>} */
export const KINDS = { qwirkle: QWIRKLE, pairs: PAIRS };
