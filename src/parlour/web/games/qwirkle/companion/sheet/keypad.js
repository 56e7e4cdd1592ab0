// Typing a turn's score.
import { html, useLayoutEffect } from "../../../../ui/html.js";
import { Icon } from "../../../../ui/icons.js";

const MOST_DIGITS = 2;
const MOST_POINTS = 99;

/**
 * @param {{state: SheetState, name: string, digits: string, disabled: boolean,
 *   onType(digits: string): void, onWrite(move: string): void}} props
 */
export function Keypad({ state, name, digits, disabled, onType, onWrite }) {
  const { bonus, qwirkle_points: qwirkle } = state;
  const typed = Number(digits);

  /** A third digit starts again, as no turn scores so much. */
  function press(/** @type {string} */ digit) {
    const kept = digits.length < MOST_DIGITS ? digits : "";
    onType(`${Number(kept + digit)}`);
  }
  const erase = () => onType(digits.slice(0, -1));
  const enter = () => digits && onWrite(`score ${typed}`);

  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      const from = /** @type {Element} */ (target);
      if (disabled || ctrlKey || metaKey || altKey) return;
      if (document.querySelector("dialog[open]")) return;
      if (/^\d$/.test(key)) press(key);
      else if (key === "Backspace") erase();
      else if (key === "Enter" && !from.closest("a, button")) enter();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const keys = [..."1234567890"].map(
    (digit) => html`
      <button class="digit" style=${{ gridArea: `d${digit}` }}
        disabled=${disabled} onClick=${() => press(digit)}>${digit}</button>`,
  );
  // The name changes with the turn, which has the page guard against a second
  // tap that would score for the next player.
  const whose = html`<span class="unseen"> for ${name}</span>`;
  const withQwirkle = typed + qwirkle;
  return html`
    <div class="keypad">
      <output aria-label="${name}’s points">
        <span>${name}</span><b>${digits || "–"}</b>
      </output>
      ${keys}
      <button class="erase" aria-label="Erase" disabled=${disabled || !digits}
        onClick=${erase}><${Icon} name="erase" /></button>
      <button class="qwirkle-key"
        disabled=${disabled || withQwirkle > MOST_POINTS}
        onClick=${() => onWrite(`score ${withQwirkle}`)}>
        Qwirkle<small>${digits && `${typed} + `}${qwirkle}</small>
        ${whose}
      </button>
      <button class="out-key" disabled=${disabled || !digits}
        onClick=${() => onWrite(`score ${typed} out`)}>
        Went out<small>${digits && `${typed} `}+ ${bonus}</small>${whose}
      </button>
      <button class="primary enter" disabled=${disabled || !digits}
        onClick=${enter}>Enter${whose}</button>
    </div>`;
}
