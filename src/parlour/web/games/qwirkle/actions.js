// The buttons under the rack.
import { counted, html } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { Dialog } from "../../ui/widgets.js";
import { BONUS_NOTE } from "./words.js";

/** @typedef {ReturnType<typeof import("./turn.js").useTurn>} Turn */
/** @typedef {{turn: Turn, view: QwirkleView}} Props */

/** @param {Props & {hints: boolean}} props */
export function Actions({ turn, view, hints }) {
  const { guide, picked, offer, busy } = turn;
  const idle = !guide || busy;
  if (turn.swapping) {
    return html`
      <div class="actions">
        <button onClick=${turn.clear}>Cancel</button>
        <button class="primary" disabled=${idle || !picked.length}
          onClick=${turn.confirm}>
          ${picked.length
            ? `Swap ${counted(picked.length, "tile")}`
            : "Pick tiles to swap"}
        </button>
      </div>`;
  }
  return html`
    <div class="actions">
      ${!turn.stuck && html`<${Tool} turn=${turn} view=${view} />`}
      ${hints && html`
        <button class="tool" disabled=${idle} aria-busy=${turn.hinting}
          onClick=${() => turn.hinting || turn.hint()}>
          <${Icon} name="hint" />${turn.hinting ? "Thinking" : "Hint"}
        </button>`}
      <${Main} turn=${turn} view=${view} />
      <p class="unseen" aria-live="polite">
        ${offer && `That scores ${offer.points}.`}
      </p>
      ${turn.passing && html`
        <${Dialog} title="Pass this turn?" onClose=${turn.clear}>
          <p>
            ${turn.stuck
              ? "None of your tiles fits, and the bag is empty."
              : "The bag is empty, so you keep your tiles and score nothing."}
          </p>
          <button class="primary" onClick=${turn.confirm}>Yes, pass</button>
        <//>`}
    </div>`;
}

/** Undo, or else the way to place nothing. @param {Props} props */
function Tool({ turn, view }) {
  if (turn.staged.length) {
    return html`
      <button class="tool" disabled=${turn.busy} onClick=${turn.undo}>
        <${Icon} name="undo" />Undo
      </button>`;
  }
  const barred = turn.busy || !turn.guide?.replace_limit;
  return view.bag_size ? html`
    <button class="tool" disabled=${barred} onClick=${turn.startSwap}>
      <${Icon} name="swap" />Swap
    </button>` : html`
    <button class="tool pass" disabled=${barred} onClick=${turn.startPass}>
      <${Icon} name="next" />Pass
    </button>`;
}

/** Play, or the only way on when no tile fits. @param {Props} props */
function Main({ turn, view }) {
  const { offer, busy, staged } = turn;
  if (turn.stuck) {
    return html`
      <button class="primary ${turn.mustPass ? "pass" : ""}" disabled=${busy}
        onClick=${turn.confirm}>
        ${turn.mustPass ? "Pass" : "Swap tiles"}
      </button>`;
  }
  return html`
    <button class="primary" disabled=${busy || !staged.length}
      onClick=${turn.confirm}>
      ${offer ? `Play for ${counted(offer.points, "point")}` : "Play"}
      ${turn.goesOut && view.finish_bonus && html`<small>${BONUS_NOTE}</small>`}
    </button>`;
}
