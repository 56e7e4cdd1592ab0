// What pupils are told before they play by a class's link.
import { t } from "../../ui/words.js";

export const REPORTED = t(
  "Whoever made this deck will see your name, your turns and the cards " +
    "that you missed.",
);
