// The addresses of the screens for decks.

/** @type {PageRoute[]} */
export const PAIRS_ROUTES = [];
