// What a finished sheet offers: why it ended, its review, and another game.
import { post } from "../../../../net/client.js";
import { html } from "../../../../ui/html.js";
import { Problem } from "../../../../ui/widgets.js";
import { t } from "../../../../ui/words.js";
import { useWrite } from "../../../../ui/write.js";
import { endingInWords } from "./turns.js";

/** @param {{sheet: import("./writing.js").Sheet, children: unknown}} props */
export function Result({ sheet: { state, token, isAhead }, children }) {
  const { run, busy, problem } = useWrite();
  const { code, next, keeper } = state;
  const call = { code, token };
  const review = async () =>
    `#review/${(await post("sheets/{code}/review", call)).id}`;
  const again = async () =>
    `#sheet/${keeper ? (await post("sheets/{code}/next", call)).code : next}`;

  /** @param {string} label @param {() => Promise<string>} address */
  const button = (label, address) => html`
    <button disabled=${busy || isAhead}
      onClick=${() => run(async (here) => here.go(await address()))}>
      ${label}
    </button>`;
  const onward = next ? t("Go to the next game") : t("New game");
  const hasHands = state.turns.some(({ hand }) => hand.length);
  const noReview = t("With no hand entered, it has no review.");
  return html`
    <p class="so-far" role="status">
      ${endingInWords(state)} ${state.mode === "tiles" && !hasHands && noReview}
    </p>
    <${Problem} message=${problem} />
    <div class="buttons">
      ${hasHands && button(t("Review the game"), review)}
      ${(keeper || next) && button(onward, again)}
      ${children}
    </div>`;
}
