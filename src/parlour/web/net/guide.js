// What is legal, as the server tells it. The page holds no rules.
import { useRead } from "./read.js";

/**
 * Return the guide for `occasion`, or null until it comes or if none is due.
 * @param {PlayProps<any>["ask"]} ask @param {unknown} occasion
 * @returns {any}
 */
export const useGuide = (ask, occasion) =>
  useRead(occasion !== null && (() => ask("guide")), [occasion]).data?.guide ??
  null;
