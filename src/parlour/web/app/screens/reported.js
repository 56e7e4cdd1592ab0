// What pupils are told before they play by a class's link.

export const REPORTED =
  "Whoever made this deck will see your name, your turns and the cards " +
  "that you missed.";
