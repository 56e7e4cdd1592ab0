// The analysis board's forms: the scores, the position as text, and its link.
import { LinkField } from "../../../../app/screens/invite.js";
import { request } from "../../../../net/api.js";
import { html, useState } from "../../../../ui/html.js";
import {
  Choice,
  Dialog,
  Problem,
  submitted,
  typed,
} from "../../../../ui/widgets.js";
import { useWrite } from "../../../../ui/write.js";
import {
  EMPTY_POSITION,
  linkedPosition,
  positionLink,
  positionText,
} from "../../position.js";
import { readCell, readPlaced } from "../../tile.js";
import { QWIRKLE } from "../../ui.js";
import { HAND_SIZE } from "../../words.js";

const SEATS = [2, 3, 4].map((value) => ({ value, label: `${value}` }));
// What is near enough to a tile to stand on the board, marked.
const MISTYPED = /^[A-Z\d]{2}$/i;
const MOST_SCORE = 999999;
const EXAMPLE = "hand: R3 G4 B2 B2 P6 Y1\nscores: 12 9\nR1 R2 .\n.  G2 G5";

/**
 * @typedef {{position: Position, onChange(position: Position): void,
 *   onClose(): void}} FormProps
 */

/** @param {FormProps & {needsSizes: boolean}} props */
export function ScoresDialog({ position, needsSizes, onChange, onClose }) {
  const [rules, setRules] = useState(position.rules);
  const [scores, setScores] = useState(position.scores.map(String));
  const [sizes, setSizes] = useState(position.others.map(String));
  const asksSizes = scores.length > 2 && (needsSizes || sizes.length > 0);

  function save() {
    const given = scores.slice(1).map((_, n) => Number(sizes[n] ?? ""));
    const others = asksSizes && given.some(Boolean) ? given : [];
    onChange({ ...position, rules, scores: scores.map(Number), others });
    onClose();
  }
  /**
   * @param {string} label @param {string[]} values @param {number} index
   * @param {number} most @param {(values: string[]) => void} set
   */
  const number = (label, values, index, most, set) => html`
    <label class="field">
      ${label}
      <input type="number" inputmode="numeric" min="0" max=${most}
        value=${values[index] ?? ""}
        onFocus=${(/** @type {any} */ event) => event.target.select()}
        onInput=${typed((to) =>
          set(Object.assign([...values], { [index]: to })),
        )} />
    </label>`;
  const rows = scores.map((_, seat) => {
    const who = seat ? `Opponent ${seat}’s` : "Your";
    const tiles = number(`${who} tiles`, sizes, seat - 1, HAND_SIZE, setSizes);
    return html`
      <div class="inline">
        ${number(`${who} score`, scores, seat, MOST_SCORE, setScores)}
        ${asksSizes && seat > 0 && tiles}
      </div>`;
  });
  const resize = (/** @type {number} */ length) =>
    setScores(Array.from({ length }, (_, seat) => scores[seat] ?? "0"));
  return html`
    <${Dialog} title="Players and scores" onClose=${onClose}>
      <form class="stack" onSubmit=${submitted(save)}>
        <${Choice} legend="Players" options=${SEATS} value=${scores.length}
          onChange=${resize} />
        ${rows}
        <${Choice} legend="Rules" options=${QWIRKLE.rules} value=${rules}
          onChange=${setRules} />
        <button class="primary">Done</button>
      </form>
    <//>`;
}

/** @param {Schemas["PositionRead"]} read @returns {Position} */
function asPosition({ rules, board, unread, hand, scores, others }) {
  const mistyped = Object.entries(unread).map(([cell, text]) => ({
    ...readCell(cell),
    tile: text,
  }));
  const placed = [...readPlaced(board.join(" ")), ...mistyped];
  return { rules, board: placed, hand, scores, others };
}

/**
 * The `text` outlives this form, so that a paste can be mended and tried again.
 * @param {FormProps & {text: string | null, onText(text: string): void}} props
 */
export function TextDialog({ position, text, onText, onChange, onClose }) {
  const { run, busy, problem } = useWrite();
  const isEmpty = !position.board.length && !position.hand.length;
  const shown = text ?? (isEmpty ? "" : positionText(position));

  async function load() {
    const link = shown.trim().match(/#analyse\/(\S*)$/);
    if (link) {
      onChange(linkedPosition(link[1].split("/")));
      return onClose();
    }
    /** @type {Schemas["PositionRead"]} */
    const read = await request("positions/read", null, { text: shown });
    // What the board could not show would be lost.
    const hasWords = Object.values(read.unread).some((t) => !MISTYPED.test(t));
    if (!read.is_whole || hasWords) throw new Error(read.problem?.error);
    onChange(asPosition(read));
    if (read.problem) onText(shown);
    onClose();
  }
  return html`
    <${Dialog} title="Type or paste" onClose=${onClose}>
      <form class="stack" onSubmit=${submitted(() => run(load))}>
        <textarea rows="7" aria-label="The position" placeholder=${EXAMPLE}
          value=${shown} onInput=${typed(onText)} required spellcheck=${false}
          onFocus=${(/** @type {any} */ event) =>
            text === null && event.target.select()}
          autocapitalize="off" autocomplete="off" autocorrect="off" />
        <${Problem} message=${problem} />
        <button class="primary" disabled=${busy}>Show it</button>
        <p class="note">
          ${
            "A tile is its colour (R, O, Y, G, B or P) and its shape: 1 " +
            "circle, 2 four-star, 3 diamond, 4 square, 5 six-star, 6 clover. " +
            "A dot is an empty cell. Cells from a spreadsheet work too."
          }
        </p>
      </form>
    <//>`;
}

/** @param {FormProps & {onType(): void}} props */
export function MoreDialog({ position, onChange, onType, onClose }) {
  const link = new URL(positionLink(position), location.href).href;
  function clear() {
    onChange(EMPTY_POSITION);
    onClose();
  }
  return html`
    <${Dialog} title="This position" onClose=${onClose}>
      <p class="note">Anyone with its link sees all of it, the hand too.</p>
      <${LinkField} link=${link} />
      <button onClick=${onType}>Type or paste</button>
      <button onClick=${clear}>Clear everything</button>
    <//>`;
}
