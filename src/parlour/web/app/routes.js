// Every address of the page, and the screen that it shows. A screen is fetched
// when it is wanted, to keep the home page light.

import { GAME_ROUTES } from "../games/routes.js";
import { HAS_SERVER } from "../net/host.js";
import { fromHere } from "../ui/address.js";
import { html, useLayoutEffect } from "../ui/html.js";
import { GAMES } from "./games.js";
import { activePlayer, mayMake } from "./players.js";
import { Home } from "./screens/home.js";
import { MembersOnly } from "./screens/private.js";

const NAMES = Object.keys(GAMES);
const PLAY_STYLES = [
  "app/play.css",
  ...NAMES.map((g) => `games/${g}/board.css`),
];
const REVIEW_STYLES = [...PLAY_STYLES, "app/review/review.css"];

/** A pupil's home is their class. */
function Front() {
  const isPupil = Boolean(activePlayer()?.class_id);
  useLayoutEffect(() => {
    if (isPupil) fromHere().replace("#class");
  }, [isPupil]);
  return isPupil ? null : html`<${Home} />`;
}

/**
 * Have a route say who or what it needs, in place of controls that fail.
 * @param {PageRoute} route @returns {PageRoute}
 */
function guarded(route) {
  if (route.needsServer && !HAS_SERVER) {
    const screen = async () => (await import("./site.js")).NeedsServer;
    return { path: route.path, screen };
  }
  if (!route.forMembers) return route;
  async function screen() {
    const Screen = await route.screen();
    return (/** @type {object} */ props) =>
      mayMake() ? html`<${Screen} ...${props} />` : html`<${MembersOnly} />`;
  }
  return { ...route, screen };
}

/** @type {PageRoute[]} */
const SITE_ROUTES = [
  {
    path: "everything",
    screen: async () => (await import("../browser/everything.js")).Everything,
  },
];

/** @type {PageRoute[]} */
const ALL_ROUTES = [
  { path: "", screen: async () => Front },
  ...NAMES.map((game) => ({
    path: `new/${game}`,
    forMembers: true,
    async screen() {
      const { Setup } = await import("./screens/setup.js");
      return () => html`<${Setup} game=${game} />`;
    },
  })),
  ...NAMES.filter((game) => "loadLesson" in GAMES[game]).map((game) => ({
    path: `learn/${game}/*`,
    screen: async () => (await import("./lesson.js")).lessonScreen(game),
    styles: PLAY_STYLES,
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
    path: "opponents",
    needsServer: true,
    screen: async () => (await import("./screens/opponents.js")).Opponents,
  },
  {
    path: "alert/:id/:code",
    needsServer: true,
    screen: async () => (await import("./screens/tapped-alert.js")).TappedAlert,
  },
  {
    path: "privacy",
    screen: async () => (await import("./screens/privacy.js")).Privacy,
  },
  {
    path: "player/*",
    needsServer: true,
    screen: async () => (await import("./screens/arrival.js")).Arrival,
  },
  {
    path: "invite",
    needsServer: true,
    forMembers: true,
    screen: async () => (await import("./screens/invitations.js")).Inviting,
  },
  {
    path: "invitation/*",
    needsServer: true,
    screen: async () => (await import("./screens/invitations.js")).Invited,
  },
  {
    path: "open",
    forMembers: true,
    screen: async () => (await import("./screens/upload.js")).Upload,
  },
  {
    path: "review/:id/*",
    screen: async () => (await import("./review/served.js")).Served,
    styles: REVIEW_STYLES,
  },
  {
    path: "puzzle/*",
    forMembers: true,
    screen: async () => (await import("./puzzles/screen.js")).Puzzles,
    styles: REVIEW_STYLES,
  },
  ...(HAS_SERVER ? [] : SITE_ROUTES),
  ...GAME_ROUTES,
  {
    path: ":typed/*",
    screen: async () => (await import("./screens/table.js")).Table,
    styles: PLAY_STYLES,
  },
];

/** The first route whose path fits is taken. */
export const ROUTES = ALL_ROUTES.map(guarded);
