// The buttons under the rack.
import { html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { firstTapOf } from "../../ui/taps.js";
import { Dialog } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { BONUS_NOTE } from "./words.js";

/** @typedef {ReturnType<typeof import("./turn.js").useTurn>} Turn */
/** @typedef {{turn: Turn, view: QwirkleView}} Props */

/** @param {{icon: string, children: unknown}} props */
export const Tool = ({ icon, children, ...rest }) => html`
  <button class="tool" ...${rest}><${Icon} name=${icon} />${children}</button>`;

/** @param {Props & {hints: boolean}} props */
export function Actions({ turn, view, hints }) {
  const { guide, offer, busy } = turn;
  const cancel = html`
    <button disabled=${busy} onClick=${turn.clear}>${t("Cancel")}</button>`;
  const tools = html`
    ${!turn.stuck && html`<${Idle} turn=${turn} view=${view} />`}
    ${
      hints &&
      html`
      <button class="tool" disabled=${!guide || busy} aria-busy=${turn.hinting}
        onClick=${(/** @type {MouseEvent} */ tap) =>
          turn.hinting || firstTapOf(tap) || turn.hint()}>
        <${Icon} name="hint" />${turn.hinting ? t("Thinking") : t("Hint")}
      </button>`
    }`;
  return html`
    <div class="actions">
      ${turn.swapping ? cancel : tools}
      <${Main} turn=${turn} view=${view} />
      <p class="unseen" aria-live="polite">
        ${offer && t("That scores {points}.", { points: offer.points })}
      </p>
      ${
        turn.passing &&
        html`
        <${Dialog} title=${t("Pass this turn?")} onClose=${turn.clear}>
          <p>
            ${
              turn.stuck
                ? t("None of your tiles fits, and the bag is empty.")
                : t(
                    "The bag is empty, so you keep your tiles and score " +
                      "nothing.",
                  )
            }
          </p>
          <button class="primary" onClick=${turn.confirm}>
            ${t("Yes, pass")}
          </button>
        <//>`
      }
    </div>`;
}

/** Undo, or else the way to place nothing. @param {Props} props */
function Idle({ turn, view }) {
  if (turn.staged.length) {
    return html`
      <button class="tool" disabled=${turn.busy} onClick=${turn.undo}>
        <${Icon} name="undo" />${t("Undo")}
      </button>`;
  }
  const barred = turn.busy || !turn.guide?.replace_limit;
  return view.bag_size
    ? html`
    <button class="tool" disabled=${barred} onClick=${turn.startSwap}>
      <${Icon} name="swap" />${t("Swap")}
    </button>`
    : html`
    <button class="tool pass" disabled=${barred} onClick=${turn.startPass}>
      <${Icon} name="next" />${t("Pass")}
    </button>`;
}

/** What the main button says. @param {Turn} turn */
function mainLabel({ busy, swapping, picked, stuck, mustPass, offer }) {
  if (busy) return t("Sending…");
  if (swapping && !picked.length) return t("Pick tiles to swap");
  if (swapping) {
    return tn("Swap {count} tile", "Swap {count} tiles", picked.length);
  }
  if (stuck) return mustPass ? t("Pass") : t("Swap tiles");
  if (!offer) return t("Play");
  return tn("Play for {count} point", "Play for {count} points", offer.points);
}

/** Play or swap, or the only way on when no tile fits. @param {Props} props */
function Main({ turn, view }) {
  const { busy, swapping, picked, stuck, staged } = turn;
  const isReady = swapping ? picked.length : stuck || staged.length;
  return html`
    <button class="primary tiered ${turn.mustPass ? "pass" : ""}"
      aria-busy=${busy} disabled=${busy || !isReady} onClick=${turn.confirm}>
      ${mainLabel(turn)}
      ${turn.goesOut && view.finish_bonus && html`<small>${BONUS_NOTE}</small>`}
    </button>`;
}
