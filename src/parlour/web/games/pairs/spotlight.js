// Beside the board of a deck: the turned cards large, pairs won and settings.
import { classes, html, useState } from "../../ui/html.js";
import { Choice, Dialog, Switch } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { faceOfSide, indexOf, LargeLook, ownFaces } from "./faces.js";
import { PACES, pace } from "./pace.js";
import { CAN_SPEAK, readsAloud, speakNow } from "./speech.js";

/** This device's settings: the time of a miss, and reading aloud. */
export function Settings() {
  const aloud = html`
    <${Switch} label=${t("Read turned cards aloud")} on=${readsAloud.value}
      onChange=${readsAloud.set} />`;
  return html`
    <div>
      <${Choice} legend=${t("How long a miss stays up")} options=${PACES}
        value=${pace.value} onChange=${pace.set} />
      ${CAN_SPEAK && aloud}
    </div>`;
}

/** @param {Face} face @param {Photos} photos */
function largeCard(face, photos) {
  const { name } = face;
  return html`
    <button class="large-card" onClick=${() => speakNow(face)}
      aria-label=${CAN_SPEAK ? t("{name}, read aloud", { name }) : name}>
      <${LargeLook} face=${face} photos=${photos} />
    </button>`;
}

/** @param {{state: State<PairsView>, turned: Face[], photos: Photos}} props */
export function Spotlight({ state, turned, photos }) {
  const [sheet, open] = useState("");
  const pictured = ownFaces(state).some((face) => !face.isText);
  const buttons = html`
    <div class="buttons">
      <button onClick=${() => open("won")}>${t("Pairs won")}</button>
      <button onClick=${() => open("settings")}>${t("Time and sound")}</button>
    </div>`;
  const won = html`
    <${Dialog} title=${t("Pairs won")} onClose=${() => open("")}>
      <${Won} state=${state} photos=${photos} />
    <//>`;
  const settings = html`
    <${Dialog} title=${t("Time and sound")} onClose=${() => open("")}>
      <${Settings} />
      <p class="note">
        ${CAN_SPEAK && t("Tap a large card to hear it again.")}
      </p>
    <//>`;
  return html`
    <section class=${classes({ spotlight: true, pictured })}
      aria-label=${t("Turned cards")}>
      ${turned.length ? turned.map((face) => largeCard(face, photos)) : buttons}
    </section>
    ${{ won, settings }[sheet]}`;
}

/** @param {{state: State<PairsView>, photos: Photos}} props */
function Won({ state: { deck, players }, photos }) {
  if (!deck?.won.flat().length) return html`<p>${t("None yet.")}</p>`;
  /** @param {string} label */
  const pair = (label) =>
    deck.pairs[indexOf(label)].map((side, n) =>
      largeCard(faceOfSide(side, deck.languages[n]), photos),
    );
  return deck.won.map((labels, seat) => {
    if (!labels.length) return null;
    const rows = labels.map((label) => html`<li>${pair(label)}</li>`);
    return html`
      ${players.length > 1 && html`<b>${players[seat].name}</b>`}
      <ul class="won">${rows}</ul>`;
  });
}
