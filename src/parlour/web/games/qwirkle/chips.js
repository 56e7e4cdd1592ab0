// The labels above the board: the hands and the latest moves.
import { html } from "../../ui/html.js";
import { t } from "../../ui/words.js";
import { BONUS_NOTE, idleMove, wentOut } from "./words.js";

/**
 * The size of each hand, once the bag is empty. Names give way to the counts.
 * @param {{names: string[], view: {bag_size: number, hand_sizes: number[]}}} _
 */
export function HandChips({ names, view }) {
  if (view.bag_size) return null;
  const chips = names.map(
    (name, seat) => html`
      <li class="chip">
        <span>${name}</span><b>${view.hand_sizes[seat]}</b>
      </li>`,
  );
  return html`
    <div class="hands">
      ${t("Tiles in hand")}<ul>${chips}</ul>
    </div>`;
}

/** @param {{state: State<QwirkleView>, steps: Step[]}} props */
export function MoveChips({ state: { view, players }, steps }) {
  // The move that ends the game needs the whole strip to explain its points.
  const out = steps.filter((step) => wentOut(step, view));
  const shown = out.length ? out : steps;
  const note = view.finish_bonus ? BONUS_NOTE : t("and went out");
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
      aria-label=${t("The latest moves")}>${chips}</ul>`;
}
