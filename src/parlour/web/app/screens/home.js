// The first screen: pick a game, carry one on, or join by code.
import { GAMES } from "../games.js";
import { useListing } from "../listing.js";
import { UNNAMED, activePlayer, lostPlayers } from "../players.js";
import { request } from "../../net/api.js";
import { html, reason, useEffect, useRef, useState } from "../../ui/html.js";
import { Problem, ThemeButton } from "../../ui/widgets.js";
import { Box } from "./box.js";
import { JoinForm } from "./join.js";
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
          <img src="static/icon.svg" alt="" width="40" height="40" />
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
        <${Companion} ...${PUZZLES} />
        ${Object.values(GAMES).map(({ companion }) => companion && html`
          <${Companion} ...${companion} />`)}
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

function Upload() {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  async function send() {
    const file = picker.current?.files?.[0];
    if (!picker.current || !file) return;
    // So that the same file, once mended, can be chosen again.
    picker.current.value = "";
    setBusy(true);
    try {
      location.hash = `review/${(await request("reviews", null, file)).id}`;
    } catch (error) {
      setProblem(`${file.name}: ${reason(error)}`);
      setBusy(false);
    }
  }
  return html`
    <section class="card stack" aria-label="Review a saved game">
      <div class="spread">
        <p>
          <b>Review a saved game</b>
          <small>A record, a line save or a score sheet.</small>
        </p>
        <button disabled=${busy} onClick=${() => picker.current?.click()}>
          Open a file
        </button>
      </div>
      <input type="file" hidden ref=${picker} onChange=${send} />
      <${Problem} message=${problem} />
    </section>`;
}
