// Finding a deck as the active player, and the screen for when there is none.
import { activePlayer, ownValue, UNNAMED } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { SwitchButton, useOwner } from "../../../app/screens/switch.js";
import { get, NOT_FOUND, statusOf } from "../../../net/client.js";
import { useRead } from "../../../net/read.js";
import { html } from "../../../ui/html.js";
import { t } from "../../../ui/words.js";

/** How many pairs are read, and drawn, at a time. */
export const PAGE_ROWS = 30;

/** The class links that the player has opened, the latest first. */
export const classLinks = () =>
  ownValue("class-links", /** @type {Omit<ListedDeck, "shared">[]} */ ([]));

/**
 * Read a deck with all of its pairs, which may be many.
 * @param {string | undefined} id @param {unknown[]} about
 */
export function useDeck(id, ...about) {
  const token = activePlayer()?.token;
  const load = id ? () => get("decks/{id}", { id, token }) : null;
  return useRead(load, [token, ...about]);
}

/**
 * Read a deck with its first page of pairs. `load` reads any other page.
 * @param {string} id @param {unknown[]} about
 */
export function useDeckPart(id, ...about) {
  const token = activePlayer()?.token;
  /** @param {number} start */
  const load = (start) =>
    get("decks/{id}", { id, token, start, count: PAGE_ROWS });
  return { ...useRead(() => load(0), [token, ...about]), load };
}

/** @param {string} name */
const whose = (name) =>
  name === UNNAMED
    ? t("This deck was made on this device, by someone who gave no name.")
    : t("This deck belongs to {name}.", { name });

/** @param {{id: string, error: unknown, problem: string}} props */
export function NoDeck({ id, error, problem }) {
  const owner = useOwner(
    statusOf(error) === NOT_FOUND &&
      (async ({ token }) =>
        (await get("decks", { token })).own.some((deck) => deck.id === id)),
    [],
  );
  const why = owner ? whose(owner.name) : problem;
  return html`
    <${Page} title=${t("Deck")} back="#decks">
      <p role="status">${why || t("Finding the deck…")}</p>
      ${owner && html`<${SwitchButton} player=${owner} />`}
    <//>`;
}
