// The analysis board's forms: the scores, the position as text, and its link.
import { entryToken } from "../../../../app/players.js";
import { LinkField } from "../../../../app/screens/invite.js";
import { post } from "../../../../net/client.js";
import { html, useState } from "../../../../ui/html.js";
import { Choice, Dialog, typed } from "../../../../ui/widgets.js";
import { t } from "../../../../ui/words.js";
import { Form } from "../../../../ui/write.js";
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
// A mistyped tile stands on the board as it was typed, if a link can hold that.
const LINKABLE = /^[A-Z\d]{1,4}$/i;
const MOST_SCORE = 999999;
const EXAMPLE =
  /* data */ "hand: R3 G4 B2 B2 P6 Y1\nscores: 12 9\nR1 R2 .\n.  G2 G5";

/**
 * @typedef {{position: Position, onChange(position: Position): void,
 *   onClose(): void}} FormProps
 */

/** @param {{target: HTMLInputElement}} event */
const selectAll = ({ target }) => target.select();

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
        value=${values[index] ?? ""} onFocus=${selectAll}
        onInput=${typed((to) =>
          set(Object.assign([...values], { [index]: to })),
        )} />
    </label>`;
  const rows = scores.map((_, seat) => {
    const whose = seat
      ? t("Opponent {seat}’s score", { seat })
      : t("Your score");
    const held = t("Opponent {seat}’s tiles", { seat });
    const tiles = number(held, sizes, seat - 1, HAND_SIZE, setSizes);
    return html`
      <div class="inline">
        ${number(whose, scores, seat, MOST_SCORE, setScores)}
        ${asksSizes && seat > 0 && tiles}
      </div>`;
  });
  const resize = (/** @type {number} */ length) =>
    setScores(Array.from({ length }, (_, seat) => scores[seat] ?? "0"));
  return html`
    <${Dialog} title=${t("Players and scores")} onClose=${onClose}>
      <${Form} onRun=${save} action=${t("Done")}>
        <${Choice} legend=${t("Players")} options=${SEATS}
          value=${scores.length} onChange=${resize} />
        ${rows}
        <${Choice} legend=${t("Rules")} options=${QWIRKLE.rules} value=${rules}
          onChange=${setRules} />
      <//>
    <//>`;
}

/**
 * Return a position with the parts that a text gave in place of its own.
 * @param {Position} position @param {Schemas["PositionRead"]} read
 */
function merged(position, read) {
  const mistyped = Object.entries(read.unread).map(([cell, text]) => ({
    ...readCell(cell),
    tile: LINKABLE.test(text) ? text : /* data */ "X",
  }));
  const board = [...readPlaced(read.board.join(" ")), ...mistyped];
  const given = Object.entries({ ...read, board }).filter(([part]) =>
    read.given.includes(part),
  );
  // The sizes of the other hands belong to the board that they came with.
  const others = read.given.includes("board") ? [] : position.others;
  return { ...position, others, ...Object.fromEntries(given) };
}

/**
 * The `text` outlives this form, so that a paste can be mended and tried again.
 * @param {FormProps & {text: string | null, onText(text: string): void}} props
 */
export function TextDialog({ position, text, onText, onChange, onClose }) {
  const isEmpty = !position.board.length && !position.hand.length;
  const shown = text ?? (isEmpty ? "" : positionText(position));

  async function load() {
    if (/#analyse\/\S*\s*$/.test(shown)) {
      onChange(linkedPosition(shown.trim()));
      return onClose();
    }
    const read = await post("positions/read", {
      token: entryToken(),
      body: { text: shown },
    });
    const isProse = !read.board.length && Object.keys(read.unread).length > 0;
    if (!isProse) onChange(merged(position, read));
    if (read.problem?.code === "bad_position") onText(shown);
    // What the board cannot show is mended here.
    if (isProse || !read.is_whole) throw new Error(read.problem?.error);
    onClose();
  }
  const legend = t(
    "A tile is its colour (R, O, Y, G, B or P) and its shape: 1 circle, 2 " +
      "four-star, 3 diamond, 4 square, 5 six-star, 6 clover. A dot is an " +
      "empty cell. Cells from a spreadsheet work too.",
  );
  return html`
    <${Dialog} title=${t("Type or paste")} onClose=${onClose}>
      <${Form} onRun=${load} action=${t("Show it")}>
        <textarea rows="7" aria-label=${t("The position")} required
          placeholder=${EXAMPLE} value=${shown} onInput=${typed(onText)}
          onFocus=${text === null && selectAll} spellcheck=${false}
          autocapitalize="off" autocomplete="off" autocorrect="off" />
      <//>
      <p class="note">${legend}</p>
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
    <${Dialog} title=${t("This position")} onClose=${onClose}>
      <p class="note">
        ${t("Anyone with its link sees all of it, the hand too.")}
      </p>
      <${LinkField} link=${link} />
      <button onClick=${onType}>${t("Type or paste")}</button>
      <button onClick=${clear}>${t("Clear everything")}</button>
    <//>`;
}
