// Offering a game's lesson, and leading on from it.
import { stored } from "../store/stored.js";
import { html } from "../ui/html.js";
import { t } from "../ui/words.js";
import { readCode } from "./codes.js";
import { GAMES } from "./games.js";
import { playComputer } from "./opening.js";
import { mayMake } from "./players.js";

/** Whether this device is done with a game's lesson. @param {string} game */
export const learnt = (game) => stored(`learnt.${game}`, false);

/** Whether a game has a lesson that this device may still want. */
export const offersLesson = (/** @type {string} */ game) =>
  "loadLesson" in GAMES[game] && !learnt(game).value;

/** Fetch the screen of a game's lesson. @param {string} game */
export async function lessonScreen(game) {
  const Lesson = await GAMES[game].loadLesson?.();
  /** @param {{rest?: string, from: string}} _ The table to return to. */
  return ({ rest = "", from }) => {
    const code = readCode(rest);
    // Going back leaves no second copy of that screen for Back to stop at.
    const cameFromThere = from && new URL(from).hash.slice(1) === code;
    const leave = () =>
      cameFromThere ? history.back() : location.replace(`#${code}`);
    async function finish() {
      learnt(game).set(true);
      await (code || !mayMake() ? leave() : playComputer(game));
    }
    let label = mayMake() ? t("Play the computer") : t("Finish");
    if (code) label = t("Back to your game");
    return html`
      <${Lesson} onLeave=${leave} onFinish=${finish} finishLabel=${label} />`;
  };
}
