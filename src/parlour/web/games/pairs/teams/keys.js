// Typing a card's call, such as B3, on the keyboard.
import { useLayoutEffect, useRef, useState } from "../../../ui/html.js";

/**
 * Return the capital letter or the digit that a key stands for, or "". On a
 * Greek or a French keyboard, that may be only the key's place.
 * @param {KeyboardEvent} event
 */
function signOf({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? "";
}

/**
 * Take calls from the keyboard, and return the letter that awaits its number.
 * A letter or the space bar also asks to go on.
 * @param {{onCall(call: string): void, onGoOn(): void,
 *   isOn: boolean}} handlers
 */
export function useTypedCalls(handlers) {
  const [letter, setLetter] = useState("");
  const latest = useRef(handlers);
  latest.current = handlers;
  useLayoutEffect(() => {
    // Two keys can come before the screen is drawn again.
    let typed = "";
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const { key, ctrlKey, metaKey, altKey, repeat } = event;
      if (ctrlKey || metaKey || altKey || !latest.current.isOn) return;
      if (document.querySelector("dialog[open]")) return;
      const sign = signOf(event);
      // The space bar would also press the card that was tapped last, and
      // Firefox may be set to search the page for whatever is typed.
      if (sign || key === " ") event.preventDefault();
      if (repeat) return;
      if (/\d/.test(sign)) {
        if (typed) latest.current.onCall(typed + sign);
        typed = "";
      } else if (sign || key === " ") {
        latest.current.onGoOn();
        typed = sign;
      } else if (key === "Escape" || key === "Backspace") typed = "";
      setLetter(typed);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return letter;
}
