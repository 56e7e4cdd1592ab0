// The addresses of the screens for the boxed game.

/** @type {PageRoute[]} */
export const QWIRKLE_ROUTES = [];
