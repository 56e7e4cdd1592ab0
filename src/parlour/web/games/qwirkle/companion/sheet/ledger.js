// The scores: each player's total, and every turn in a column under it.
import {
  classes,
  counted,
  html,
  useLayoutEffect,
  useRef,
} from "../../../../ui/html.js";
import { Dialog } from "../../../../ui/widgets.js";
import { mini, readPlaced, Tile } from "../../tile.js";
import { MoveTiles } from "../advice.js";
import { sumInWords } from "../entering.js";
import { inWords } from "../picker.js";
import { analysisLink, remark } from "./turns.js";

/** @param {{state: SheetState, lit: number[]}} props */
export function Totals({ state: { names, scores }, lit }) {
  const items = names.map(
    (name, seat) => html`
      <li class="seat-${seat}" aria-current=${lit.includes(seat)}>
        <span>${name}</span><b>${scores[seat]}</b>
      </li>`,
  );
  return html`<ul class="totals" aria-label="Scores">${items}</ul>`;
}

/**
 * @param {{state: SheetState, current: number | null, hint: string,
 *   onOpen(index: number): void}} props
 */
export function Ledger({ state: { names, turns }, current, hint, onOpen }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    box.current?.scrollTo(0, box.current.scrollHeight);
  }, [turns.length]);
  const cells = turns.map((turn, index) => {
    const { seat, move, points, problem } = turn;
    if (move === "end") return null;
    const worth = counted(points, "point");
    const said = `Turn ${index + 1}, ${names[seat]}: ${worth}`;
    const tiles = readPlaced(move).map(
      ({ tile }) => html`<${Tile} tile=${tile} />`,
    );
    return html`
      <li style=${{ gridColumn: seat + 1 }}>
        <button class=${classes({ misfit: problem })} data-index=${index}
          aria-label="${said}${problem ? ", which does not fit" : ""}"
          aria-current=${index === current} onClick=${() => onOpen(index)}>
          <b>${points}${problem && " !"}</b>
          <small>${remark(turn) || tiles}</small>
        </button>
      </li>`;
  });
  return html`
    <section class="ledger" aria-label="Turns" tabindex="0" ref=${box}>
      <ol style=${{ "--seats": names.length }}>${cells}</ol>
      <p class="note">${turns.length ? hint : "No turns yet."}</p>
    </section>`;
}

/**
 * One turn, in full.
 * @param {{state: SheetState, index: number, onClose(): void,
 *   onMend?(index: number, how: "correct" | "insert" | "remove"): void}} props
 */
export function TurnDialog({ state, index, onMend, onClose }) {
  const turn = state.turns[index];
  const { seat, move, points, lines, hand, problem } = turn;
  const misfit = problem && misfitInWords(index, problem);
  const link = analysisLink(state, index, hand);
  const worth = lines.length
    ? sumInWords(lines, points)
    : counted(points, "point");
  // During the game, whoever looks over the keeper's shoulder could see it.
  const held =
    state.status === "over"
      ? html`<p>In hand: ${hand.map((tile) => mini(tile))}</p>`
      : html`<p class="note">Its hand was entered, for the review.</p>`;
  return html`
    <${Dialog} title="Turn ${index + 1}: ${state.names[seat]}"
      onClose=${onClose}>
      ${move.startsWith("place") && html`<p><${MoveTiles} move=${move} /></p>`}
      <p>${[worth, remark(turn)].filter(Boolean).join(", ")}.</p>
      ${misfit && html`<p class="problem">${misfit}</p>`}
      ${hand.length > 0 && held}
      <div class="buttons">
        ${link && html`<a class="button" href=${link}>Analyse</a>`}
        ${
          onMend &&
          html`
          <button class="primary" onClick=${() => onMend(index, "correct")}>
            Correct it
          </button>`
        }
      </div>
      ${
        onMend &&
        html`
        <div class="buttons">
          <button onClick=${() => onMend(index, "insert")}>
            Add one before
          </button>
          <button onClick=${() => onMend(index, "remove")}>Remove it</button>
        </div>
        <p class="note">
          For a turn that was forgotten, or entered twice. The later turns then
          ${" move along by one player."}
        </p>`
      }
    <//>`;
}

/** @param {number} index @param {string} problem */
export const misfitInWords = (index, problem) =>
  `Turn ${index + 1} no longer fits, but keeps its points. ${inWords(problem)}`;
