// The addresses of the screens for decks.
import { t } from "../../ui/words.js";

const styles = ["games/pairs/decks/decks.css"];
const BOARD = "games/pairs/board.css";
const shelf = async () => (await import("./decks/shelf.js")).Shelf;
const editor = async () => (await import("./decks/editor.js")).EditorPage;
const deck = async () => (await import("./decks/deck.js")).DeckPage;
const copy = async () => (await import("./decks/copies.js")).CopyPage;

/** @type {PageRoute[]} */
export const PAIRS_ROUTES = [
  { path: "decks", screen: shelf, styles },
  { path: "decks/new/*", screen: editor, styles },
  { path: "decks/copy/:link", screen: copy, styles },
  { path: "decks/:id/edit", screen: editor, styles },
  {
    path: "decks/:id/print",
    screen: async () => (await import("./paper/screen.js")).PrintPage,
    styles: ["ui/print.css", BOARD, "games/pairs/paper/paper.css"],
  },
  {
    path: "decks/:id/teams",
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
