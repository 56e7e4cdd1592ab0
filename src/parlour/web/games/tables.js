// The parts of each game that the home page does without.
import * as pairs from "./pairs/table.js";
import * as qwirkle from "./qwirkle/table.js";

/** @type {Record<string, TableUI>} */
export const TABLES = { qwirkle, pairs };
