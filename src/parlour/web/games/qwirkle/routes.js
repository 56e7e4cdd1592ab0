// The addresses of the screens for the boxed game.

const OWN_STYLES = /* data */ [
  "board.css",
  "review.css",
  "companion/advice.css",
  "companion/marks.css",
  "companion/picker.css",
  "companion/sheet/sheet.css",
  "companion/layout.css",
].map((file) => `games/qwirkle/${file}`);
const styles = ["app/play.css", ...OWN_STYLES];

/** @type {PageRoute[]} */
export const QWIRKLE_ROUTES = [
  {
    path: "sheet",
    forMembers: true,
    screen: async () => (await import("./companion/sheet/setup.js")).NewSheet,
  },
  {
    path: "sheet/:code/*",
    screen: async () =>
      (await import("./companion/sheet/screen.js")).SheetScreen,
    styles,
  },
  {
    path: "analyse/*",
    forMembers: true,
    screen: async () =>
      (await import("./companion/analysis/screen.js")).AnalysisBoard,
    styles,
  },
];

/** @type {GameFile} */
export const SHEET_FILE = {
  begins: /"format": *"parlour-sheet"/,
  open: async (file) =>
    (await import("./companion/sheet/setup.js")).openSaved(file),
};

/** The question that takes a score sheet off a player's list. */
export const leavingSheet = async (
  /** @type {Schemas["ListedTable"]} */ listed,
  /** @type {string} */ token,
) => (await import("./companion/sheet/ending.js")).leavingSheet(listed, token);

/** @type {Upgrades} */
export const SHEET_UPGRADES = {
  sheets: async (old) =>
    (await import("./companion/sheet/upgrades.js")).sheets(old),
};
