// The class links that this device has opened, to find them again by.
import { prefer, preference } from "../../../app/memory.js";

const VISITED = `class-decks${location.pathname}`;
const MOST_KEPT = 20;

/** The latest first. @returns {ListedDeck[]} */
export const visitedDecks = () => preference(VISITED, []);

/** @param {FoundDeck} deck */
export function noteVisit({ id, title, pairs }) {
  const others = visitedDecks().filter((other) => other.id !== id);
  const deck = { id, title, size: pairs.length, shared: false };
  prefer(VISITED, [deck, ...others].slice(0, MOST_KEPT));
}
