// Starting a game with a deck: alone, against the computer or with a friend.
import { chosenLevel } from "../../../app/levels.js";
import { HUMAN, open } from "../../../app/opening.js";
import {
  activePlayer,
  asPlayer,
  getMe,
  knownAs,
  usualName,
} from "../../../app/players.js";
import { OwnName } from "../../../app/screens/own-name.js";
import { REPORTED } from "../../../app/screens/reported.js";
import { fromHere } from "../../../ui/address.js";
import { html, useState } from "../../../ui/html.js";
import { Choice, Problem, submitted } from "../../../ui/widgets.js";
import { useWrite } from "../../../ui/write.js";
import { SIZES } from "../options.js";

const USUAL_CARDS = 12;
const COMPANY = [
  { value: "alone", label: "Alone" },
  { value: "computer", label: "Computer" },
  { value: "friend", label: "A friend" },
];

/**
 * Return the sizes to offer. Pairs that share a side never lie together.
 * @param {FoundDeck} deck
 */
function sizesFor({ pairs }) {
  const shown = new Set();
  let most = 0;
  for (const pair of pairs) {
    const looks = pair.map((side) =>
      typeof side === "string" ? side : side.picture,
    );
    if (looks.some((look) => shown.has(look))) continue;
    for (const look of looks) shown.add(look);
    most += 2;
  }
  return [...new Set(SIZES.map((size) => Math.min(size, most)))];
}

/** @param {{deck: FoundDeck}} props */
export function Starter({ deck }) {
  const sizes = sizesFor(deck);
  const [name, setName] = useState(usualName());
  const [company, setCompany] = useState(COMPANY[0].value);
  const [cards, setCards] = useState(Math.min(USUAL_CARDS, sizes[0]));
  const { run, busy, problem } = useWrite();
  // A name is asked for if others will read it. Outside a class, only someone
  // who has none is asked, since another player would not own the deck.
  const [isUnnamed] = useState(!usualName());
  const asksName = deck.reported || (company === "friend" && isUnnamed);
  const play = async () => {
    const other = knownAs(name);
    const isTaken = other && other.token !== activePlayer()?.token;
    if (asksName && !deck.reported && isTaken) {
      throw new Error(`Another player on this device is called ${other.name}.`);
    }
    return asPlayer(asksName ? name : null, async (player) => {
      const seats = company === "friend" ? [HUMAN, HUMAN] : [HUMAN];
      if (company === "computer") {
        seats.push(
          chosenLevel("pairs") || (await getMe(player.token)).levels.pairs,
        );
      }
      const options = { theme: "deck", deck: deck.id, cards };
      return open({ game: "pairs", seats, rules: "classic", options }, player);
    }).then(fromHere().go);
  };
  return html`
    <form class="card stack" onSubmit=${submitted(() => run(play))}>
      <${Choice} legend="Play with" options=${COMPANY} value=${company}
        onChange=${setCompany} />
      ${
        sizes.length > 1 &&
        html`
        <${Choice} legend="Cards" value=${cards} onChange=${setCards}
          options=${sizes.map((size) => ({ value: size, label: size }))} />`
      }
      ${asksName && html`<${OwnName} value=${name} onChange=${setName} />`}
      ${deck.reported && html`<p class="note">${REPORTED}</p>`}
      <${Problem} message=${problem} />
      <button class="primary" disabled=${busy}>Play</button>
    </form>`;
}
