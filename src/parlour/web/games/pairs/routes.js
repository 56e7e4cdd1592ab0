// The addresses of the screens for decks and classes.
import { t } from "../../ui/words.js";

const styles = ["games/pairs/decks/decks.css"];
const BOARD = "games/pairs/board.css";
const shelf = async () => (await import("./decks/shelf.js")).Shelf;
const editor = async () => (await import("./decks/editor.js")).EditorPage;
const deck = async () => (await import("./decks/deck.js")).DeckPage;
const copy = async () => (await import("./decks/copies.js")).CopyPage;

const classShelf = () => import("./classes/shelf.js");
const cards = () => import("./classes/cards.js");
/** @type {Record<string, PageRoute["screen"]>} */
const CLASS_SCREENS = {
  "class/*": async () => (await import("./classes/desk.js")).Desk,
  classes: async () => (await classShelf()).ClassShelf,
  "classes/new": async () => (await classShelf()).NewClass,
  "classes/:id/link": async () => (await cards()).LinkPage,
  "classes/:id/cards/*": async () => (await cards()).CardsPage,
  "classes/:id/set/*": async () =>
    (await import("./classes/set-form.js")).SetPage,
  "classes/:id/work/:assignment": async () =>
    (await import("./classes/assignment.js")).AssignmentPage,
  "classes/:id/pupils/:pupil": async () =>
    (await import("./classes/pupil.js")).PupilPage,
  "classes/:id/*": async () => (await import("./classes/class.js")).ClassPage,
};

/** @type {PageRoute[]} */
export const PAIRS_ROUTES = [
  ...Object.entries(CLASS_SCREENS).map(([path, screen]) => ({
    path,
    screen,
    needsServer: true,
    // The rest are a teacher's.
    forMembers: path !== "class/*",
    styles: [...styles, "ui/print.css", "games/pairs/classes/classes.css"],
  })),
  { path: "decks", screen: shelf, styles, forMembers: true },
  { path: "decks/new/*", screen: editor, styles, forMembers: true },
  {
    path: "decks/copy/:link",
    screen: copy,
    styles,
    forMembers: true,
    needsServer: true,
  },
  { path: "decks/:id/edit", screen: editor, styles, forMembers: true },
  {
    path: "decks/:id/print",
    screen: async () => (await import("./paper/screen.js")).PrintPage,
    styles: ["ui/print.css", BOARD, "games/pairs/paper/paper.css"],
  },
  {
    path: "decks/:id/teams",
    forMembers: true,
    screen: async () => (await import("./teams/setup.js")).TeamsSetup,
  },
  {
    path: "teams/:code",
    screen: async () => (await import("./teams/screen.js")).TeamsPage,
    styles: ["app/play.css", BOARD, "games/pairs/teams/teams.css"],
  },
  { path: "decks/:id/*", screen: deck, styles },
];

/** @type {GameFile} */
export const DECK_FILE = {
  begins: /^PK/,
  async open() {
    throw new Error(t("A deck or a list opens under “Make a deck”."));
  },
};

const upgrades = () => import("./decks/upgrades.js");

/** @type {Upgrades} */
export const DECK_UPGRADES = {
  "deck-drafts": async (old) => (await upgrades()).drafts(old),
  "class-decks": async (old) => (await upgrades()).classLinks(old),
};
