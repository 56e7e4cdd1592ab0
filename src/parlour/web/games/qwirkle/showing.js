// Taking the view back from the player when it would miss what is being shown.
import { useLayoutEffect } from "../../ui/html.js";
import { cellKey } from "./tile.js";

/** @param {Cell[]} cells */
const keyOf = (cells) => cells.map(cellKey).join(" ");

/**
 * @param {ReturnType<typeof import("./camera.js").useCamera>} camera
 * @param {Cell[]} moves The latest moves, or those that a review compares.
 * @param {Cell[]} staged A new list for each change, and for each hint.
 * @param {Cell[]} spots Where the tile that is picked can go.
 */
export function useShowing(camera, moves, staged, spots) {
  const { lent, overview, sees, release } = camera;
  useLayoutEffect(() => {
    if (lent || !moves.every(sees)) release();
  }, [keyOf(moves)]);
  useLayoutEffect(() => {
    const tooSmall = overview || camera.scale < camera.least;
    if (staged.length && (tooSmall || !staged.every(sees))) release();
  }, [staged]);
  useLayoutEffect(() => {
    // A turn that is begun has few spots left, and they lie together.
    const lost = staged.length ? !spots.every(sees) : !spots.some(sees);
    if (spots.length && lost) release();
  }, [keyOf(spots)]);
}
