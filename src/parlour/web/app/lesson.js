// Offering a game's lesson, and leading on from it.
import { html } from "../ui/html.js";
import { GAMES } from "./games.js";
import { prefer, preference } from "./memory.js";
import { playComputer } from "./opening.js";

/** Whether a game has a lesson that this device may still want. */
export const offersLesson = (/** @type {string} */ game) =>
  "loadLesson" in GAMES[game] && !preference(`learnt.${game}`, false);

/** Offer a game's lesson no more. @param {string} game */
export const stopOffering = (game) => prefer(`learnt.${game}`, true);

/**
 * Return the screen of a game's lesson.
 * @param {string} game @param {string} code The table to go back to, if any.
 * @param {string} from The address of the screen before, if any.
 */
export async function openLesson(game, code, from) {
  const Lesson = await GAMES[game].loadLesson?.();
  // Going back leaves no second copy of that screen for Back to stop at.
  const cameFromThere = from && new URL(from).hash.slice(1) === code;
  const leave = () =>
    cameFromThere ? history.back() : location.replace(`#${code}`);
  async function finish() {
    stopOffering(game);
    if (code) return leave();
    // The home page can say what is wrong, and has the button to try again.
    playComputer(game).catch(leave);
  }
  return html`
    <${Lesson} onLeave=${leave} onFinish=${finish}
      finishLabel=${code ? "Back to your game" : "Play the computer"} />`;
}
