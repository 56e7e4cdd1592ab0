// Starting a game with a deck: alone, against the computer or with a friend.
import { HUMAN, levelFor, open } from "../../../app/opening.js";
import { lockTeachers } from "../../../app/pins.js";
import {
  asPlayer,
  devicePlayers,
  isPrivate,
  knownAs,
  newPlayer,
  usualName,
} from "../../../app/players.js";
import { OwnName } from "../../../app/screens/own-name.js";
import { REPORTED } from "../../../app/screens/reported.js";
import { html, useState } from "../../../ui/html.js";
import { Choice } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { Form } from "../../../ui/write.js";
import { sizesFor } from "../options.js";

const USUAL_CARDS = 12;
const COMPANY = [
  { value: "alone", label: t("Alone") },
  { value: "computer", label: t("Computer") },
  { value: "friend", label: t("A friend") },
];

/** @param {{deck: FoundDeck}} props */
export function Starter({ deck }) {
  const sizes = sizesFor(deck);
  // A class shares its devices, so the last pupil's name is never filled in.
  const [name, setName] = useState("");
  const [company, setCompany] = useState(COMPANY[0].value);
  const [cards, setCards] = useState(Math.min(USUAL_CARDS, sizes[0]));
  const usual = usualName();
  // A name is asked for if others will read it. Outside a class, only someone
  // who has none is asked, since another player would not own the deck.
  const asksName = deck.reported || (company === "friend" && !usual);

  /** @param {import("../../../app/players.js").DevicePlayer} player */
  async function start(player) {
    const seats = company === "friend" ? [HUMAN, HUMAN] : [HUMAN];
    if (company === "computer")
      seats.push(await levelFor("pairs", player.token));
    const options = { theme: "deck", deck: deck.id, cards };
    return open({ game: "pairs", seats, rules: "classic", options }, player);
  }
  /** @param {import("../../../ui/address.js").Here} here */
  async function play(here) {
    if (asksName && !deck.reported && knownAs(name)) {
      throw new Error(
        t("Another player on this device is called {name}.", { name }),
      );
    }
    // A new player would be a member, whom the teacher never meant to invite.
    if (deck.reported && isPrivate() && !knownAs(name)) {
      throw new Error(
        t(
          "This server is private, so only members play by a deck’s link. " +
            "Pupils play through a class.",
        ),
      );
    }
    if (deck.reported && !knownAs(name)?.teaches) {
      await lockTeachers(devicePlayers());
    }
    // The unnamed player may be the teacher, whom no pupil may take over.
    if (deck.reported && !knownAs(name)) await newPlayer(name, true);
    here.go(await asPlayer(asksName ? name : null, start));
  }
  const shortcut = html`
    <button type="button" onClick=${() => setName(usual)}>
      ${t("I am {name}", { name: usual })}
    </button>`;
  const sizeChoice = html`
    <${Choice} legend=${t("Cards")} value=${cards} onChange=${setCards}
      options=${sizes.map((size) => ({ value: size, label: size }))} />`;
  return html`
    <${Form} class="card stack" onRun=${play} action=${t("Play")}>
      <${Choice} legend=${t("Play with")} options=${COMPANY} value=${company}
        onChange=${setCompany} />
      ${sizes.length > 1 && sizeChoice}
      ${asksName && html`<${OwnName} value=${name} onChange=${setName} />`}
      ${asksName && usual && !name && shortcut}
      ${deck.reported && html`<p class="note">${REPORTED}</p>`}
    <//>`;
}
