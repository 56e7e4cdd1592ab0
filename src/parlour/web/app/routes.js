// Every address of the page, and the screen that it shows. A screen is fetched
// when it is wanted, to keep the home page light.
import { GAME_ROUTES } from "../games/routes.js";
import { html } from "../ui/html.js";
import { GAMES } from "./games.js";
import { Home } from "./screens/home.js";

const REVIEW_STYLES = ["app/review/review.css"];
const NAMES = Object.keys(GAMES);

/** Fetch a screen, and all that it needs to show any game. */
async function withGames(/** @type {Promise<any>} */ screen) {
  const games = NAMES.map((game) => GAMES[game].loadPlay());
  return (await Promise.all([screen, ...games]))[0];
}

/** The first route whose path fits is taken. @type {PageRoute[]} */
export const ROUTES = [
  { path: "", screen: async () => Home },
  ...NAMES.map((game) => ({
    path: `new/${game}`,
    async screen() {
      const [{ Setup }] = await Promise.all([
        import("./screens/setup.js"),
        GAMES[game].loadOptions?.(),
      ]);
      return () => html`<${Setup} game=${game} />`;
    },
  })),
  ...NAMES.filter((game) => "loadLesson" in GAMES[game]).map((game) => ({
    path: `learn/${game}/*`,
    screen: async () => (await import("./lesson.js")).lessonScreen(game),
  })),
  {
    path: "games",
    screen: async () => (await import("./screens/history.js")).History,
    styles: ["app/record.css"],
  },
  {
    path: "players",
    screen: async () => (await import("./screens/who.js")).Who,
  },
  {
    path: "player/*",
    screen: async () => (await import("./screens/arrival.js")).Arrival,
  },
  {
    path: "open",
    screen: async () => (await import("./screens/upload.js")).Upload,
  },
  {
    path: "review/:id/*",
    screen: async () => (await import("./review/served.js")).Served,
    styles: REVIEW_STYLES,
  },
  {
    path: "puzzle/*",
    screen: async () => (await import("./puzzles/opening.js")).Puzzles,
    styles: REVIEW_STYLES,
  },
  ...GAME_ROUTES,
  {
    path: ":typed/*",
    screen: async () => (await withGames(import("./screens/table.js"))).Table,
  },
];
