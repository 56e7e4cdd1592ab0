// The keeper's controls for a turn in tiles.
import { Confirm } from "../../../../ui/confirm.js";
import { counted, html, useState } from "../../../../ui/html.js";
import { Icon } from "../../../../ui/icons.js";
import { Dialog } from "../../../../ui/widgets.js";
import { TurnSoFar } from "../entering.js";
import { inWords } from "../picker.js";

const CANNOT_JUDGE =
  "Tiles need the server, and what you tapped is kept. Wait, or choose " +
  "“Carry on in points” in the menu.";
// The refusals that only an entered hand can cause.
const ABOUT_THE_HAND = [
  "not_in_hand",
  "short_opening",
  "cannot_pass",
  "bad_position",
];

/** @param {ReturnType<typeof import("./writing.js").useWriting>} writing */
export const isAboutTheHand = ({ draft, refusal }) =>
  draft.hand.length > 0 && ABOUT_THE_HAND.includes(refusal.code);

/**
 * @param {{name: string, counts: Schemas["SheetCounts"], isOpening: boolean,
 *   entering: ReturnType<typeof import("../entering.js").useEntering>,
 *   writing: ReturnType<typeof import("./writing.js").useWriting>,
 *   advising: ReturnType<typeof import("./advising.js").useAdvising>}} props
 */
export function TileTray(props) {
  const { name, counts, isOpening, entering, writing, advising } = props;
  const { draft, refusal, isBlocked, edit, write } = writing;
  const [asking, ask] = useState(/** @type {"swap" | "stand" | ""} */ (""));
  const { preview, move } = entering;
  const hasTiles = draft.staged.length > 0;
  const whose = html`<span class="unseen"> for ${name}</span>`;

  if (isAboutTheHand(writing)) {
    return html`
      <p class="problem" role="alert">
        ${"That does not suit the hand that was entered. "}
        ${inWords(refusal.message)}
      </p>
      <div class="buttons">
        <button onClick=${advising.open}>Change the hand</button>
        <button onClick=${() => edit({ hand: [] })}>Forget the hand</button>
      </div>`;
  }

  /** @param {string} idle */
  function writeIdle(idle) {
    ask("");
    write(idle, advising.hand);
  }
  const sizes = Array.from(
    { length: counts.replace_limit },
    (_, n) => html`
      <button aria-label="Swapped ${counted(n + 1, "tile")}"
        onClick=${() => writeIdle(`replace ${n + 1}`)}>${n + 1}</button>`,
  );
  const swapping = html`
    <${Dialog} title="How many did ${name} swap?" onClose=${() => ask("")}>
      <div class="buttons">${sizes}</div>
    <//>`;
  const standing = html`
    <${Confirm} title="Let this play stand?" yes="Carry on in points"
      no="Go back" onClose=${() => ask("")}
      onYes=${() => edit({ inPoints: true, digits: "" })}>
      ${
        "Parlour cannot follow a board that breaks the rules. From this turn " +
        "on you type the scores, and there is no advice."
      }
    <//>`;

  const passes = counts.can_pass;
  let middle = html`
    <button class="tool" disabled=${isBlocked || !(passes || sizes.length)}
      onClick=${() => (passes ? writeIdle("pass") : ask("swap"))}>
      <${Icon} name="swap" />${passes ? "Pass" : "Swap"}${whose}
    </button>`;
  if (hasTiles) {
    middle = html`
      <button class="tool" disabled=${isBlocked}
        onClick=${() => edit({ staged: [] })}>
        <${Icon} name="close" />Clear
      </button>`;
  }
  let last = html`
    <button class="primary" disabled=${!preview?.points || isBlocked}
      onClick=${() => write(move, advising.hand)}>
      Score${preview?.points ? ` ${preview.points}` : ""}${whose}
    </button>`;
  if (preview?.problem) {
    last = html`<button onClick=${() => ask("stand")}>Let it stand…</button>`;
  }
  let prompt = `Tap where ${name} put a tile.`;
  if (isOpening) prompt = `Tap the spot, and enter ${name}’s first tile.`;
  const soFar = entering.trouble
    ? html`<p class="so-far" role="status">${CANNOT_JUDGE}</p>`
    : html`
      <${TurnSoFar} entering=${entering} prompt=${hasTiles ? "…" : prompt} />`;
  return html`
    ${soFar}
    <div class="controls">
      <button class="tool" onClick=${advising.open}>
        <${Icon} name="hint" />${advising.hand.length ? "Hand ✓" : "Advice"}
      </button>
      ${middle}${last}
    </div>
    ${asking === "swap" && swapping}${asking === "stand" && standing}`;
}
