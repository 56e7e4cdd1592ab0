// The first screen: pick a game, carry one on, or join by code.
import { GAMES } from "../games.js";
import { useListing } from "../listing.js";
import { UNNAMED, activePlayer, lostPlayers } from "../players.js";
import { request } from "../../net/api.js";
import { html, useEffect, useState } from "../../ui/html.js";
import { Problem, ThemeButton } from "../../ui/widgets.js";
import { Box } from "./box.js";
import { JoinForm } from "./join.js";
import { Upload } from "./upload.js";
import { Finished, Unfinished } from "./your-games.js";

const PUZZLES = {
  title: "Puzzles",
  blurb: "One move to find, at your level or from your own reviewed games.",
  screens: { "puzzle/today": "Today’s puzzle", puzzle: "One for me" },
};

/** @param {{greeting?: string}} props */
export function Home({ greeting }) {
  const { me, games, problem } = useListing();
  const [ladders, setLadders] = useState(
    /** @type {Answer<"/api/levels">} */ ({}),
  );
  const player = activePlayer();
  useEffect(() => {
    if (!player) request("levels").then(setLadders, () => {});
  }, [player?.token]);
  const named = player && player.name !== UNNAMED;
  const [lost] = lostPlayers();
  return html`
    <main class="page stack home">
      <header class="spread">
        <div class="row">
          <span class="logo" />
          <h1>Parlour</h1>
        </div>
        <div class="row">
          <a class="button who-plays" href="#players">
            <span class="unseen">${named && "Playing as "}</span>
            <span>${named ? player.name : "Your name"}</span>
          </a>
          <${ThemeButton} />
        </div>
      </header>
      ${greeting && html`<p class="card" role="status">${greeting}</p>`}
      ${lost && html`
        <a class="card resume" href="#players">
          The link for ${lost.name} no longer works here. See what to do.
        </a>`}
      <${Problem} message=${problem} unasked />
      <${Unfinished} games=${games} />
      <div class="columns">
        ${Object.keys(GAMES).map((game) => html`
          <${Box} key="${game} ${player?.token}" game=${game}
            suggested=${me?.levels[game] ?? ladders[game]?.first} />`)}
      </div>
      <${JoinForm} />
      <${Finished} games=${games} />
      <div class="columns">
        ${Object.values(GAMES).map(({ companion }) => companion && html`
          <${Companion} ...${companion} />`)}
        <${Companion} ...${PUZZLES} />
        <${Upload} />
      </div>
    </main>`;
}

/** @param {typeof PUZZLES | NonNullable<GameUI["companion"]>} props */
const Companion = ({ title, blurb, screens }) => html`
  <section class="card stack" aria-label=${title}>
    <p><b>${title}</b><small>${blurb}</small></p>
    <div class="buttons">
      ${Object.entries(screens).map(([name, label]) => html`
        <a class="button" href="#${name}">${label}</a>`)}
    </div>
  </section>`;
