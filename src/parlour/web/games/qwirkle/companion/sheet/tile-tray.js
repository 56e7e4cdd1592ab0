// The keeper's controls for a turn in tiles.

import { html, useState } from "../../../../ui/html.js";
import { ask } from "../../../../ui/question.js";
import { Dialog } from "../../../../ui/widgets.js";
import { t, tn } from "../../../../ui/words.js";
import { Tool } from "../../actions.js";
import { TurnSoFar } from "../entering.js";
import { inWords } from "../picker.js";
import { whose } from "./keypad.js";

const CANNOT_JUDGE = t(
  "Tiles cannot be checked just now, and what you tapped is kept. Wait, or " +
    "choose “Carry on in points” in the menu.",
);
const STAND_QUESTION = {
  title: t("Let this play stand?"),
  text: t(
    "Parlour cannot follow a board that breaks the rules. From this turn on " +
      "you type the scores, and there is no advice.",
  ),
  yes: t("Carry on in points"),
  no: t("Go back"),
};
// The refusals that only an entered hand can cause.
const ABOUT_THE_HAND = /^(not_in_hand|short_opening|cannot_pass|bad_position)$/;

/** @param {Sheet} sheet */
export const isAboutTheHand = ({ refused, state, draft }) =>
  refused.length === 1 &&
  refused[0].call.body.hand?.length > 0 &&
  ABOUT_THE_HAND.test(refused[0].code ?? "") &&
  state.status !== "over" &&
  Boolean(state.counts && !draft.inPoints);

/**
 * @param {{sheet: Sheet, isCutOff: boolean,
 *   now: SheetMoment & {counts: Schemas["SheetCounts"]},
 *   entering: ReturnType<typeof import("../entering.js").useEntering>,
 *   advising: ReturnType<typeof import("./advising.js").useAdvising>}} props
 */
export function TileTray({ sheet, now, entering, advising, isCutOff }) {
  const { draft, edit, write, isAhead } = sheet;
  const [isSwapping, setSwapping] = useState(false);
  const { preview, move } = entering;
  const { replace_limit: most, can_pass: passes } = now.counts;
  const name = sheet.state.names[now.seat];
  const hasTiles = draft.staged.length > 0;

  if (isAboutTheHand(sheet)) {
    const [change] = sheet.refused;
    const cause = inWords(change.problem ?? "");
    const changeHand = () => {
      sheet.retake(change);
      advising.edit();
    };
    return html`
      <p class="problem" role="alert">
        ${t("That does not suit the hand that was entered. {cause}", { cause })}
      </p>
      <div class="buttons">
        <button onClick=${changeHand}>${t("Change the hand")}</button>
        <button onClick=${() => sheet.retake(change, { hand: [] })}>
          ${t("Forget the hand")}
        </button>
      </div>`;
  }

  /** @param {string} idle */
  function writeIdle(idle) {
    setSwapping(false);
    write(idle, 0, advising.hand);
  }
  const sizes = Array.from({ length: most }, (_, n) => {
    const label = tn("Swapped {count} tile", "Swapped {count} tiles", n + 1);
    return html`
      <button aria-label=${label}
        onClick=${() => writeIdle(`replace ${n + 1}`)}>${n + 1}</button>`;
  });
  const swapping = html`
    <${Dialog} title=${t("How many did {name} swap?", { name })}
      onClose=${() => setSwapping(false)}>
      <div class="buttons">${sizes}</div>
    <//>`;

  const idle = html`
    <${Tool} icon="swap" disabled=${isAhead || !(passes || most)}
      onClick=${() => (passes ? writeIdle("pass") : setSwapping(true))}>
      ${passes ? t("Pass") : t("Swap")}${whose(name)}
    <//>`;
  const clear = html`
    <${Tool} icon="close" onClick=${() => edit({ staged: [] })}>
      ${t("Clear")}
    <//>`;
  const points = preview?.points ?? 0;
  let last = html`
    <button class="primary" disabled=${!points}
      onClick=${() => write(move, points, advising.hand)}>
      ${points ? t("Score {points}", { points }) : t("Score")}${whose(name)}
    </button>`;
  if (preview?.problem) {
    const onYes = () => edit({ inPoints: true, digits: "" });
    const stand = () => ask({ ...STAND_QUESTION, onYes });
    last = html`<button onClick=${stand}>${t("Let it stand…")}</button>`;
  }
  const prompt = now.tiles.length
    ? t("Tap where {name} put a tile.", { name })
    : t("Tap the spot, and enter {name}’s first tile.", { name });
  const soFar = html`
    <${TurnSoFar} entering=${entering} prompt=${hasTiles ? "…" : prompt} />`;
  const unjudged = html`<p class="so-far" role="status">${CANNOT_JUDGE}</p>`;
  return html`
    ${entering.trouble || (isCutOff && !preview) ? unjudged : soFar}
    <div class="controls">
      <${Tool} icon="hint" onClick=${advising.open}>
        ${advising.hand.length ? t("Hand ✓") : t("Advice")}
      <//>
      ${hasTiles ? clear : idle}${last}
    </div>
    ${isSwapping && swapping}`;
}
