// Beside the board of a deck: the turned cards large, or the pairs won.
import { classes, html, useState } from "../../ui/html.js";
import { Dialog } from "../../ui/widgets.js";
import { faceOfSide, indexOf, ownFaces } from "./faces.js";
import { LargeLook, usePhotos } from "./look.js";
import { Settings } from "./settings.js";
import { canSpeak, speakNow } from "./speech.js";

/** @typedef {import("./faces.js").Face} Face */

/** @param {{face: Face, photos: import("./look.js").Photos}} props */
const LargeCard = ({ face, photos }) => html`
  <button class="large-card" onClick=${() => speakNow(face)}
    aria-label="${face.name}${canSpeak() ? ", read aloud" : ""}">
    <${LargeLook} face=${face} photos=${photos} />
  </button>`;

/** @param {{state: State<PairsView>, turned: Face[]}} props */
export function Spotlight({ state, turned }) {
  const [sheet, setSheet] = useState("");
  const photos = usePhotos(state);
  const pictured = ownFaces(state).some((face) => !face.isText);
  const close = () => setSheet("");
  const buttons = html`
    <div class="buttons">
      ${
        state.deck &&
        html`
        <button onClick=${() => setSheet("won")}>Pairs won</button>`
      }
      <button onClick=${() => setSheet("settings")}>Time and sound</button>
    </div>`;
  return html`
    <section class=${classes({ spotlight: true, pictured })}
      aria-label="Turned cards">
      ${turned.map(
        (face) => html`
        <${LargeCard} face=${face} photos=${photos} />`,
      )}
      ${!turned.length && buttons}
    </section>
    ${
      sheet === "won" &&
      html`
      <${Dialog} title="Pairs won" onClose=${close}>
        <${Won} state=${state} />
      <//>`
    }
    ${
      sheet === "settings" &&
      html`
      <${Dialog} title="Time and sound" onClose=${close}>
        <${Settings} />
        ${
          canSpeak() &&
          html`
          <p class="note">Tap a large card to hear it again.</p>`
        }
      <//>`
    }`;
}

/** @param {{state: State<PairsView>}} props */
function Won({ state }) {
  const photos = usePhotos(state);
  const { deck, players } = state;
  if (!deck?.won.flat().length) return html`<p>None yet.</p>`;
  return deck.won.map(
    (labels, seat) =>
      labels.length > 0 &&
      html`
    ${players.length > 1 && html`<b>${players[seat].name}</b>`}
    <ul class="won">
      ${labels.map(
        (label) => html`
        <li>
          ${deck.pairs[indexOf(label)].map(
            (side, n) => html`
            <${LargeCard} face=${faceOfSide(side, deck.languages[n])}
              photos=${photos} />`,
          )}
        </li>`,
      )}
    </ul>`,
  );
}
