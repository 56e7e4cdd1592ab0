// What a finished sheet offers: why it ended, its review, and another game.
import { request } from "../../../../net/api.js";
import { fromHere } from "../../../../ui/address.js";
import { html } from "../../../../ui/html.js";
import { Problem } from "../../../../ui/widgets.js";
import { useWrite } from "../../../../ui/write.js";
import { openSheet } from "./setup.js";
import { endingInWords } from "./turns.js";

const NO_REVIEW = " With no hand entered, it has no review.";

/** @param {import("./following.js").Seen & {onClaim(): void}} props */
export function Result({ state, token, onClaim }) {
  const { run, busy, problem } = useWrite();
  const { code, names, mode, first } = state;

  async function review() {
    const here = fromHere();
    const { id } = await request(`sheets/${code}/review`, token, {});
    here.go(`#review/${id}`);
  }
  async function again() {
    const here = fromHere();
    const next = await openSheet(names, mode, (first + 1) % names.length);
    here.go(`#sheet/${next.code}`);
  }

  const hasHands = state.turns.some(({ hand }) => hand.length);
  /** @param {string} label @param {() => unknown} act */
  const button = (label, act) => html`
    <button disabled=${busy} onClick=${() => run(act)}>${label}</button>`;
  return html`
    <p class="so-far" role="status">
      ${endingInWords(state)}
      ${mode === "tiles" && !hasHands && NO_REVIEW}
    </p>
    <${Problem} message=${problem} />
    <div class="buttons">
      ${hasHands && button("Review the game", review)}
      ${state.keeper && button("New game", again)}
      ${state.seat === null && button("Claim my seat", onClaim)}
    </div>`;
}
