// Every address of the page, and the screen that it shows. A screen is fetched
// when it is wanted, to keep the home page light.
import { GAME_ROUTES } from "../games/routes.js";

/** The first route whose path fits is taken. @type {PageRoute[]} */
export const ROUTES = [
  {
    path: "review/:id/*",
    screen: async () => (await import("./review/served.js")).Served,
    styles: ["app/review/review.css"],
  },
  {
    path: "puzzle/*",
    screen: async () => (await import("./puzzles/opening.js")).Puzzles,
    styles: ["app/review/review.css"],
  },
  ...GAME_ROUTES,
];
