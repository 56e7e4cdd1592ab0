// Typing a turn's score.

import { html } from "../../../../ui/html.js";
import { Icon } from "../../../../ui/icons.js";
import { t } from "../../../../ui/words.js";
import { useShortcuts } from "../../listening.js";

const MOST_DIGITS = 2;
const MOST_POINTS = 99;

/**
 * The unseen end of a button's name. It changes with the turn, which has the
 * page guard against a second tap that would score for the next player.
 * @param {string} name
 */
export const whose = (name) =>
  html`<span class="unseen"> ${t("for {name}", { name })}</span>`;

/** @param {{sheet: Sheet, now: SheetMoment}} props */
export function Keypad({ sheet: { state, draft, edit, write }, now }) {
  const { bonus, qwirkle_points: qwirkle } = state;
  const { digits } = draft;
  const name = state.names[now.seat];
  const typed = Number(digits);

  /** A third digit starts again, as no turn scores so much. */
  function press(/** @type {string} */ digit) {
    const kept = digits.length < MOST_DIGITS ? digits : "";
    edit({ digits: `${Number(kept + digit)}` });
  }
  const erase = () => edit({ digits: digits.slice(0, -1) });
  /** A corrected turn still goes out if it did. @param {number} points */
  function score(points, out = draft.out) {
    if (out) write(`score ${points} out`, points + bonus);
    else write(`score ${points}`, points);
  }

  useShortcuts(({ key, target }) => {
    const isOnControl = target.closest("a, button");
    if (/^\d$/.test(key)) press(key);
    else if (key === "Backspace") erase();
    else if (key === "Enter" && digits && !isOnControl) score(typed);
  });

  const keys = [..."1234567890"].map(
    (digit) => html`
      <button class="digit" style=${{ gridArea: `d${digit}` }}
        onClick=${() => press(digit)}>${digit}</button>`,
  );
  const toTiles = html`
    <button class="quiet" onClick=${() => edit({ inPoints: false })}>
      ${t("Use tiles for this turn instead")}
    </button>`;
  const notOut = html`
    <button class="quiet" onClick=${() => edit({ out: false })}>
      ${t("{name} did not go out", { name })}
    </button>`;
  return html`
    ${draft.out ? notOut : now.counts && toTiles}
    <div class="keypad">
      <output class="spread" aria-label=${t("{name}’s points", { name })}>
        <span>${name}</span>
        <b>${digits || "–"}${digits && draft.out && ` + ${bonus}`}</b>
      </output>
      ${keys}
      <button class="erase" aria-label=${t("Erase")} disabled=${!digits}
        onClick=${erase}><${Icon} name="erase" /></button>
      <button class="tiered" disabled=${typed + qwirkle > MOST_POINTS}
        onClick=${() => score(typed + qwirkle)}>
        ${t("Qwirkle")}<small>${digits && `${typed} + `}${qwirkle}</small>
        ${whose(name)}
      </button>
      <button class="tiered" disabled=${!digits}
        onClick=${() => score(typed, true)}>
        ${t("Went out")}<small>${digits && `${typed} `}+ ${bonus}</small>
        ${whose(name)}
      </button>
      <button class="primary enter" disabled=${!digits}
        onClick=${() => score(typed)}>${t("Enter")}${whose(name)}</button>
    </div>`;
}
