// The buttons under the rack.
import { html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { HAS_SERVER } from "../../ui/site-mark.js";
import { firstTapOf } from "../../ui/taps.js";
import { t, tn } from "../../ui/words.js";
import { BONUS_NOTE } from "./words.js";

/** @param {{icon: string, children: unknown}} props */
export const Tool = ({ icon, children, ...rest }) => html`
  <button class="tool" ...${rest}><${Icon} name=${icon} />${children}</button>`;

/** What the main button says. @param {Turn} turn */
function mainLabel({ busy, swapping, picked, stuck, mustPass, offer }) {
  if (busy) return HAS_SERVER ? t("Sending…") : t("Saving…");
  if (swapping && !picked.length) return t("Pick tiles to swap");
  if (swapping) {
    return tn("Swap {count} tile", "Swap {count} tiles", picked.length);
  }
  if (stuck) return mustPass ? t("Pass") : t("Swap tiles");
  if (!offer) return t("Play");
  return tn("Play for {count} point", "Play for {count} points", offer.points);
}

/** @param {{turn: Turn, view: QwirkleView, hints: boolean}} props */
export function Actions({ turn, view, hints }) {
  const { guide, offer, busy, swapping, stuck, staged, hinting } = turn;
  const cancel = html`
    <button disabled=${busy} onClick=${turn.clear}>${t("Cancel")}</button>`;
  const undo = html`
    <${Tool} icon="undo" disabled=${busy} onClick=${turn.undo}>
      ${t("Undo")}
    <//>`;
  const barred = busy || !guide?.replace_limit;
  const swap = html`
    <${Tool} icon="swap" disabled=${barred} onClick=${turn.startSwap}>
      ${t("Swap")}
    <//>`;
  const pass = html`
    <${Tool} icon="next" class="tool pass" disabled=${barred}
      onClick=${turn.startPass}>${t("Pass")}<//>`;
  const hint = html`
    <${Tool} icon="hint" disabled=${!guide || busy} aria-busy=${hinting}
      onClick=${(/** @type {MouseEvent} */ tap) =>
        hinting || firstTapOf(tap) || turn.hint()}>
      ${hinting ? t("Thinking") : t("Hint")}
    <//>`;
  // When no tile fits, the main button is the way to place nothing.
  const idle = !stuck && (view.bag_size ? swap : pass);
  const tools = html`${staged.length ? undo : idle}${hints && hint}`;
  const isReady = swapping ? turn.picked.length : stuck || staged.length;
  const hasBonus = turn.goesOut && view.finish_bonus;
  return html`
    <div class="actions">
      ${swapping ? cancel : tools}
      <button class="primary tiered ${turn.mustPass ? "pass" : ""}"
        aria-busy=${busy} disabled=${busy || !isReady} onClick=${turn.confirm}>
        ${mainLabel(turn)}${hasBonus && html`<small>${BONUS_NOTE}</small>`}
      </button>
      <p class="unseen" aria-live="polite">
        ${offer && t("That scores {points}.", { points: offer.points })}
      </p>
    </div>`;
}
