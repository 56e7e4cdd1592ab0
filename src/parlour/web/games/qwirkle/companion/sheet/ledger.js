// The scores: each player's total, and every turn in a column under it.
import { classes, html, useLayoutEffect, useRef } from "../../../../ui/html.js";
import { Dialog } from "../../../../ui/widgets.js";
import { t, tn } from "../../../../ui/words.js";
import { miniMove, minis, readPlaced, Tile } from "../../tile.js";
import { sumInWords } from "../entering.js";
import { analysisLink, misfitInWords, remark, worthInWords } from "./turns.js";

/** @param {{state: SheetState, lit: number[]}} props */
export function Totals({ state: { names, scores }, lit }) {
  const items = names.map(
    (name, seat) => html`
      <li class="seat-${seat}" aria-current=${lit.includes(seat)}>
        <span>${name}</span><b>${scores[seat]}</b>
      </li>`,
  );
  return html`<ul class="totals" aria-label=${t("Scores")}>${items}</ul>`;
}

/**
 * @param {{state: SheetState, current: number | null,
 *   onOpen(index: number): void}} props
 */
export function Ledger({ state: { names, turns, keeper }, current, onOpen }) {
  const hint = keeper && t("Tap a turn to correct it.");
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    box.current?.scrollTo(0, box.current.scrollHeight);
  }, [turns.length]);
  const cells = turns.map((turn, index) => {
    const { seat, move, points, problem } = turn;
    if (move === "end") return null;
    const said = tn(
      "Turn {number}, {name}: {count} point",
      "Turn {number}, {name}: {count} points",
      points,
      { number: index + 1, name: names[seat] },
    );
    const tiles = readPlaced(move).map((one) => html`<${Tile} ...${one} />`);
    return html`
      <li style=${{ gridColumn: seat + 1 }}>
        <button class="bare tiered ${problem ? "misfit" : ""}"
          aria-label=${problem ? `${said}. ${t("It does not fit.")}` : said}
          aria-current=${index === current} onClick=${() => onOpen(index)}>
          <b>${points}${problem && " !"}</b>
          <small>${remark(turn) || tiles}</small>
        </button>
      </li>`;
  });
  return html`
    <section class="ledger" aria-label=${t("Turns")} tabindex="0" ref=${box}>
      <ol style=${{ "--seats": names.length }}>${cells}</ol>
      <p class="note">${turns.length ? hint : t("No turns yet.")}</p>
    </section>`;
}

/**
 * One turn, in full.
 * @param {{state: SheetState, index: number, onClose(): void,
 *   onMend?: Sheet["mend"]}} props
 */
export function TurnDialog({ state, index, onMend, onClose }) {
  const turn = state.turns[index];
  const { seat, move, points, lines, hand, problem } = turn;
  const link = analysisLink(state, index, hand);
  const title = t("Turn {number}: {name}", {
    number: index + 1,
    name: state.names[seat],
  });
  // During the game, whoever looks over the keeper's shoulder could see it.
  const held =
    state.status === "over"
      ? html`<p>${t("In hand:")} ${minis(hand)}</p>`
      : html`<p class="note">${t("Its hand was entered, for the review.")}</p>`;
  /** @param {Parameters<Sheet["mend"]>[1]} how @param {string} label */
  const button = (how, label) => html`
    <button class=${classes({ primary: how === "correct" })}
      onClick=${() => onMend?.(index, how)}>${label}</button>`;
  const note = t(
    "For a turn that was forgotten, or entered twice. The later turns then " +
      "move along by one player.",
  );
  const moving = html`
    <div class="buttons">
      ${button("insert", t("Add one before"))}
      ${button("remove", t("Remove it"))}
    </div>
    <p class="note">${note}</p>`;
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      ${move.startsWith("place") && html`<p>${miniMove(move)}</p>`}
      <p>${lines.length ? sumInWords(lines, points) : worthInWords(turn)}.</p>
      ${problem && html`<p class="problem">${misfitInWords(state, index)}</p>`}
      ${hand.length > 0 && held}
      <div class="buttons">
        ${link && html`<a class="button" href=${link}>${t("Analyse")}</a>`}
        ${onMend && button("correct", t("Correct it"))}
      </div>
      ${onMend && moving}
    <//>`;
}
