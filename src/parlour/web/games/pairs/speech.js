// Having the browser read a card aloud.
import { stored } from "../../store/stored.js";

export const CAN_SPEAK = "speechSynthesis" in window;
export const readsAloud = stored("pairs-aloud", false);

/** Read a card after any others. @param {Face} face */
export function speak({ name, language }) {
  if (!CAN_SPEAK) return;
  const words = new SpeechSynthesisUtterance(name);
  if (language) words.lang = language;
  speechSynthesis.speak(words);
}

/** Read a card at once. @param {Face} face */
export function speakNow(face) {
  if (CAN_SPEAK) speechSynthesis.cancel();
  speak(face);
}
