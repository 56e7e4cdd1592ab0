// The buttons under the rack.
import { counted, html, useState } from "../../ui/html.js";
import { Icon } from "../../ui/icons.js";
import { Dialog } from "../../ui/widgets.js";

/** @typedef {ReturnType<typeof import("./turn.js").useTurn>} Turn */

/** @param {{turn: Turn, hints: boolean}} props */
export function Actions({ turn, hints }) {
  const { guide, staged, picked, offer, busy } = turn;
  const [passing, setPassing] = useState(false);
  const idle = !guide || busy;
  if (turn.swapping) {
    return html`
      <div class="actions">
        <button onClick=${turn.clear}>Cancel</button>
        <button class="primary" disabled=${idle || !picked.length}
          onClick=${turn.swap}>
          ${picked.length
            ? `Swap ${counted(picked.length, "tile")}`
            : "Pick tiles to swap"}
        </button>
      </div>`;
  }
  function pass() {
    setPassing(false);
    turn.send("pass");
  }
  return html`
    <div class="actions">
      ${staged.length ? html`
        <button class="tool" disabled=${busy} onClick=${turn.undo}>
          <${Icon} name="undo" />Undo
        </button>` : html`
        <button class="tool" disabled=${idle || !guide.replace_limit}
          onClick=${turn.startSwap}><${Icon} name="swap" />Swap</button>`}
      ${hints && html`
        <button class="tool" disabled=${idle} aria-busy=${turn.hinting}
          onClick=${() => turn.hinting || turn.hint()}>
          <${Icon} name="hint" />${turn.hinting ? "Thinking" : "Hint"}
        </button>`}
      ${guide?.can_pass ? html`
        <button class="primary" disabled=${busy}
          onClick=${() => setPassing(true)}>Pass</button>` : html`
        <button class="primary" disabled=${idle || !staged.length}
          onClick=${() => (offer ? turn.send(offer.move) : turn.explain())}>
          ${offer ? `Play for ${counted(offer.points, "point")}` : "Play"}
        </button>`}
      <p class="unseen" aria-live="polite">
        ${offer && `That scores ${offer.points}.`}
      </p>
      ${passing && html`
        <${Dialog} title="Pass this turn?" onClose=${() => setPassing(false)}>
          <p>None of your tiles fits, and the bag is empty.</p>
          <button class="primary" onClick=${pass}>Yes, pass</button>
        <//>`}
    </div>`;
}
