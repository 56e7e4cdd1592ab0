// Before a game on a projector: the teams, their names and the size.
import { GAMES } from "../../../app/games.js";
import { HUMAN, openTable } from "../../../app/opening.js";
import { asPlayer, ownValue } from "../../../app/players.js";
import { Page } from "../../../app/screens/frame.js";
import { lookAt } from "../../../app/seats.js";
import {
  keepTeamTable,
  newTeam,
  teamsAddress,
  teamTables,
} from "../../../app/teams.js";
import { useRead } from "../../../net/read.js";
import { html, useState } from "../../../ui/html.js";
import { Choice, typed } from "../../../ui/widgets.js";
import { t } from "../../../ui/words.js";
import { Form } from "../../../ui/write.js";
import { NoDeck, useDeckPart } from "../decks/lookup.js";
import { sizesFor } from "../options.js";

// The colours of the seats.
const NAMES = [
  t("Orange"),
  t("Blue"),
  t("Pink"),
  t("Green"),
  t("Purple"),
  t("Mint"),
  t("Yellow"),
  t("Red"),
];
const FEWEST_TEAMS = 2;
const USUAL = { names: NAMES, count: FEWEST_TEAMS, cards: 20 };
const lastChoice = () => ownValue("team-choice", USUAL);

/** @param {number[]} numbers */
const optionsOf = (numbers) => numbers.map((n) => ({ value: n, label: n }));

/** @param {{id: string}} props */
export function TeamsSetup({ id }) {
  const found = useDeckPart(id);
  const deck = found.latest;
  if (!deck) return html`<${NoDeck} id=${id} ...${found} />`;
  return html`
    <${Page} title=${t("Teams on a projector")} back="#decks/${id}">
      <${Unfinished} />
      <${TeamsForm} deck=${deck} />
    <//>`;
}

/** Leads back to the latest game that began here, while it lasts. */
function Unfinished() {
  const { hash } = location;
  const code = teamTables().value.find(({ from }) => from === hash)?.code;
  const { data } = useRead(code ? () => lookAt(code, null) : null, [code]);
  if (!code || data?.status !== "playing") return null;
  return html`
    <a class="button" href=${teamsAddress(code)}>${t("Back to the game")}</a>`;
}

/** @param {{deck: FoundDeck}} props */
function TeamsForm({ deck }) {
  const [choice, setChoice] = useState(lastChoice().value);
  const { names, count } = choice;
  const sizes = sizesFor(deck);
  const cards = sizes.filter((n) => n <= choice.cards).at(-1) ?? sizes[0];
  const counts = [...Array(GAMES.pairs.most + 1).keys()].slice(FEWEST_TEAMS);
  /** @param {Partial<typeof USUAL>} change */
  const choose = (change) => setChoice({ ...choice, ...change });
  /** @param {number} team @param {string} to */
  const rename = (team, to) =>
    choose({ names: names.map((name, n) => (n === team ? to : name)) });

  /** @param {import("../../../ui/address.js").Here} here */
  async function start(here) {
    const from = location.hash;
    const seats = Array(count).fill(HUMAN);
    const options = { theme: "deck", deck: deck.id, cards };
    const table = { game: "pairs", seats, rules: "classic", options };
    const { code } = await asPlayer(null, (player) =>
      openTable(table, player, null),
    );
    const teams = seats.map((_, n) => newTeam(names[n].trim() || NAMES[n]));
    keepTeamTable({ code, from, teams });
    lastChoice().set(choice);
    here.go(teamsAddress(code));
  }
  const fields = names.slice(0, count).map(
    (name, n) => html`
      <li>
        <span class="avatar seat-${n}" aria-hidden="true">${n + 1}</span>
        <input class="grow" value=${name} placeholder=${NAMES[n]} dir="auto"
          maxlength="24" aria-label=${t("Team {number}", { number: n + 1 })}
          onInput=${typed((to) => rename(n, to))} />
      </li>`,
  );
  const sizeChoice = html`
    <${Choice} legend=${t("Cards")} options=${optionsOf(sizes)} value=${cards}
      onChange=${(/** @type {number} */ to) => choose({ cards: to })} />`;
  return html`
    <${Form} class="card stack" onRun=${start} action=${t("Start")}>
      <h2 dir="auto">${deck.title}</h2>
      <${Choice} legend=${t("Teams")} options=${optionsOf(counts)}
        value=${count}
        onChange=${(/** @type {number} */ to) => choose({ count: to })} />
      <ul class="list">${fields}</ul>
      ${sizes.length > 1 && sizeChoice}
      <p class="note">
        ${t(
          "A team calls out a card, such as B2. You tap it, or type its " +
            "letter and number.",
        )}
      </p>
    <//>`;
}
