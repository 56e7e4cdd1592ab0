// The labels above the board: the bag, and the latest moves.
import { html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { BONUS_NOTE, idleMove, wentOut } from "./words.js";

/** @param {{view: {bag_size: number}}} props */
export const BagChip = ({ view }) => html`
  <p class="chip bag">
    <${Icon} name="bag" /><b>${view.bag_size}</b>
    <span class="unseen">in the bag</span>
  </p>`;

/** @param {{state: State<QwirkleView>, steps: Step[]}} props */
export function MoveChips({ state: { view, players }, steps }) {
  // The move that ends the game needs the whole strip to explain its points.
  const out = steps.filter((step) => wentOut(step, view));
  const shown = out.length ? out : steps;
  const note = view.finish_bonus ? BONUS_NOTE : "and went out";
  const chips = shown.map(
    (step) => html`
      <li class="chip seat-${step.seat}">
        <i /><span>${players[step.seat].name}</span>
        <b>
          ${step.points ? `+${step.points}` : idleMove(step, view)}
          ${out.length > 0 && `, ${note}`}
        </b>
      </li>`,
  );
  return html`
    <ul class="chips ${shown.length > 2 ? "many" : ""}"
      aria-label="The latest moves">${chips}</ul>`;
}
