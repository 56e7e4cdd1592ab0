// The addresses of the screens for the boxed game.

const styles = /* data */ [
  "review.css",
  "companion/advice.css",
  "companion/marks.css",
  "companion/picker.css",
  "companion/sheet/keypad.css",
  "companion/sheet/ledger.css",
  "companion/layout.css",
].map((file) => `games/qwirkle/${file}`);

/** @type {PageRoute[]} */
export const QWIRKLE_ROUTES = [
  {
    path: "sheet",
    screen: async () => (await import("./companion/sheet/setup.js")).NewSheet,
  },
  {
    path: "sheet/:code/*",
    screen: async () =>
      (await import("./companion/sheet/screen.js")).SheetScreen,
    styles,
  },
];
