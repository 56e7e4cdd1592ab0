// What the expert makes of a position, and of the user's own move in it.
import { chosenLevel } from "../../../../app/levels.js";
import { playComputer } from "../../../../app/opening.js";
import { percent } from "../../../../app/review/figures.js";
import { html } from "../../../../ui/html.js";
import { t } from "../../../../ui/words.js";
import { Action } from "../../../../ui/write.js";
import { positionText } from "../../position.js";
import { Advice } from "../advice.js";

const SHOWN = 5;
// A smaller gap in the final lead is within the simulation's noise.
const CLOSE_POINTS = 0.5;
const LEGEND = t(
  "A figure with a minus is the points that a move gives up by the end.",
);

/** @param {AnalysedMove[]} choices @param {string | null} own */
function comparison([best, ...others], own) {
  if (best.move === own) return t("Yours is the expert’s own choice.");
  const mine = others.find(({ move }) => move === own);
  if (!mine) return "";
  const gap = best.lead - mine.lead;
  if (gap < CLOSE_POINTS) return t("Yours is about as good as the best.");
  return t(
    "Yours ends about {gap} points behind the best, and wins {mine} of " +
      "games against {best}.",
    {
      gap: gap.toFixed(1),
      mine: percent(mine.chance),
      best: percent(best.chance),
    },
  );
}

/**
 * @param {{position: Position, choices: AnalysedMove[] | undefined,
 *   trouble: string, own: string | null, shown: string | undefined,
 *   onShow(move: string): void, onTry(): void}} props
 */
export function Verdict(props) {
  const { position, choices, own } = props;
  const playOn = () =>
    playComputer("qwirkle", chosenLevel("qwirkle"), {
      opponents: position.scores.length - 1,
      rules: position.rules,
      options: { position: positionText(position) },
    });
  return html`
    <div class="buttons">
      <button onClick=${props.onTry}>${t("Try my own move")}</button>
      <${Action} onRun=${playOn}>${t("Play on")}<//>
    </div>
    <p class="so-far" role="status">${choices && comparison(choices, own)}</p>
    <${Advice} ...${props} most=${SHOWN} />
    ${choices && html`<p class="note">${LEGEND}</p>`}`;
}
