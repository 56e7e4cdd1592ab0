// The addresses of the screens for decks.

const styles = ["games/pairs/decks/decks.css"];
const shelf = async () => (await import("./decks/shelf.js")).Shelf;
const editor = async () => (await import("./decks/editor.js")).EditorPage;
const deck = async () => (await import("./decks/deck.js")).DeckPage;

/** @type {PageRoute[]} */
export const PAIRS_ROUTES = [
  { path: "decks", screen: shelf, styles },
  { path: "decks/new/*", screen: editor, styles },
  { path: "decks/:id/edit", screen: editor, styles },
  { path: "decks/:id/*", screen: deck, styles },
];
