// Hands the reviewed game's own parts to the shared screens of a review.
import { useContext } from "../../ui/html.js";
import { createContext } from "../../vendor/preact.js";

export const ReviewContext = createContext(
  /** @type {ReviewUI | null} */ (null),
);

/** Return the parts of the game that is under review. */
export const useReviewUI = () =>
  /** @type {ReviewUI} */ (useContext(ReviewContext));
