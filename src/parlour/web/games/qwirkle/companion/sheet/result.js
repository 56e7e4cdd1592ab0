// What a finished sheet offers: why it ended, its review, and another game.

import { mayMake } from "../../../../app/players.js";
import { post } from "../../../../net/client.js";
import { fromHere } from "../../../../ui/address.js";
import { html } from "../../../../ui/html.js";
import { t } from "../../../../ui/words.js";
import { Action } from "../../../../ui/write.js";
import { endingInWords } from "./turns.js";

/** @param {{sheet: Sheet, children: unknown}} props */
export function Result({ sheet: { state, token, isAhead }, children }) {
  const { code, next, keeper } = state;
  const call = { code, token };
  const review = async () =>
    `#review/${(await post("sheets/{code}/review", call)).id}`;
  const again = async () =>
    `#sheet/${keeper ? (await post("sheets/{code}/next", call)).code : next}`;

  /** @param {string} label @param {() => Promise<string>} address */
  const button = (label, address) => html`
    <${Action} disabled=${isAhead}
      onRun=${() => address().then(fromHere().go)}>${label}<//>`;
  const onward = next ? t("Go to the next game") : t("New game");
  const hasHands = state.turns.some(({ hand }) => hand.length);
  const noReview = t("With no hand entered, it has no review.");
  return html`
    <p class="so-far" role="status">
      ${endingInWords(state)} ${state.mode === "tiles" && !hasHands && noReview}
    </p>
    <div class="buttons">
      ${hasHands && mayMake() && button(t("Review the game"), review)}
      ${(keeper || next) && button(onward, again)}
      ${children}
    </div>`;
}
