// The way from a review to the puzzles that it made of the player's mistakes.
import { request } from "../../net/api.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { activePlayer } from "../players.js";

/**
 * Show a button only if the active player has some to solve from this game.
 * @param {{path: string}} props The review's path under api/.
 */
export function PuzzleOffer({ path }) {
  const [unsolved, setUnsolved] = useState(/** @type {string[]} */ ([]));
  const token = activePlayer()?.token;
  useEffect(() => {
    if (!token) return;
    // A review is of use without the button, so a failure goes unsaid.
    request(`me/puzzles/${path}`, token).then(
      (/** @type {Schemas["ReviewPuzzles"]} */ answer) =>
        setUnsolved(answer.unsolved),
      () => {},
    );
  }, [path, token]);
  if (!unsolved.length) return null;
  return html`
    <button onClick=${() => location.assign(`#puzzle/${unsolved[0]}`)}>
      Your clear mistakes, as puzzles
    </button>`;
}
