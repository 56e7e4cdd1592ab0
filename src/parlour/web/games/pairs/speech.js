// Having the browser read a card aloud.
import { prefer, preference } from "../../app/memory.js";

const SETTING = "pairs-aloud";

export const canSpeak = () => "speechSynthesis" in window;

export const readsAloud = () => preference(SETTING, false);

/** @param {boolean} on */
export const setReadsAloud = (on) => prefer(SETTING, on);

/** Read it after any others. @param {import("./faces.js").Face} _ */
export function speak({ name, language }) {
  if (!canSpeak()) return;
  const words = new SpeechSynthesisUtterance(name);
  if (language) words.lang = language;
  speechSynthesis.speak(words);
}

/** Read it at once. @param {import("./faces.js").Face} face */
export function speakNow(face) {
  if (canSpeak()) speechSynthesis.cancel();
  speak(face);
}
