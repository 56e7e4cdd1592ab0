// This device's settings for Pairs: the time of a miss, and reading aloud.
import { html, useState } from "../../ui/html.js";
import { Choice, Switch } from "../../ui/widgets.js";
import { choosePace, chosenPace, PACES } from "./pace.js";
import { canSpeak, readsAloud, setReadsAloud } from "./speech.js";

export function Settings() {
  const [pace, setPace] = useState(chosenPace().value);
  const [aloud, setAloud] = useState(readsAloud());
  /** @param {string} to */
  function changePace(to) {
    choosePace(to);
    setPace(to);
  }
  /** @param {boolean} on */
  function changeAloud(on) {
    setReadsAloud(on);
    setAloud(on);
  }
  return html`
    <div class="pairs-settings">
      <${Choice} legend="How long a miss stays up" options=${PACES}
        value=${pace} onChange=${changePace} />
      ${
        canSpeak() &&
        html`
        <${Switch} label="Read turned cards aloud" on=${aloud}
          onChange=${changeAloud} />`
      }
    </div>`;
}
