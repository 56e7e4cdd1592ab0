// Every address of the page, and the screen that it shows. A screen is fetched
// when it is wanted, to keep the home page light.
import { GAME_ROUTES } from "../games/routes.js";

/** The first route whose path fits is taken. @type {PageRoute[]} */
export const ROUTES = [...GAME_ROUTES];
