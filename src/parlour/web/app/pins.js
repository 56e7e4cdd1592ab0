// The PIN that keeps pupils from switching to a teacher on a shared device. It
// is a latch on this browser alone, and the server knows nothing of it.
import { storedFor } from "../store/stored.js";
import { html, useState } from "../ui/html.js";
import { cancellation, showQuestion } from "../ui/question.js";
import { Dialog, typed } from "../ui/widgets.js";
import { t } from "../ui/words.js";
import { Form } from "../ui/write.js";

const PIN = /^\d{4,}$/;

/** @typedef {import("./players.js").DevicePlayer} DevicePlayer */

/** @param {string} token */
export const pinOf = (token) => storedFor(token, "pin", "");

/**
 * Have each teacher among some players choose a PIN, unless they have one.
 * @param {DevicePlayer[]} players
 */
export async function lockTeachers(players) {
  for (const { token, name, teaches } of players) {
    if (!teaches || pinOf(token).value) continue;
    const isLocked = await showQuestion(PinQuestion, {
      title: t("Hand this to {name} first", { name }),
      text: t(
        "Your classes are on this device, where a pupil could open them. " +
          "Choose a PIN, which you will need to switch back to yourself.",
      ),
      action: t("Lock my classes"),
      /** @param {string} pin */
      use(pin) {
        if (!PIN.test(pin)) throw new Error(t("Choose four digits or more."));
        pinOf(token).set(pin);
      },
    });
    if (!isLocked) throw cancellation();
  }
}

/** Ask for a player's PIN, if they have one. @param {DevicePlayer} player */
export const mayBecome = async ({ token, name }) =>
  !pinOf(token).value ||
  showQuestion(PinQuestion, {
    title: t("Are you {name}?", { name }),
    text: t(
      "If you have forgotten your PIN, open your own link here. Get it from " +
        "“Use another device” elsewhere, or from whoever runs this server.",
    ),
    action: t("Switch"),
    /** @param {string} pin */
    use(pin) {
      if (pin !== pinOf(token).value) throw new Error(t("That PIN is wrong."));
    },
  });

/**
 * @param {{title: string, text: string, action: string, use(pin: string): void,
 *   answer(isYes: boolean | null): void}} props
 */
function PinQuestion({ title, text, action, use, answer }) {
  const [pin, setPin] = useState("");
  function submit() {
    setPin("");
    use(pin);
    answer(true);
  }
  // A field for passwords would have the browser offer to fill it in for all.
  return html`
    <${Dialog} title=${title} onClose=${() => answer(null)}>
      <${Form} onRun=${submit} action=${action}>
        <label class="field">
          ${t("PIN")}
          <input class="pin" value=${pin} onInput=${typed(setPin)} required
            inputmode="numeric" autocomplete="off" />
        </label>
        <p class="note">${text}</p>
      <//>
    <//>`;
}
