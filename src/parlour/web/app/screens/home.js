// The first screen: pick a game, carry one on, or join by code.
import { GAMES } from "../games.js";
import { markOver, ticketsFor, unfinished } from "../memory.js";
import { NOT_FOUND, getState, request, statusOf } from "../../net/api.js";
import {
  html,
  listed,
  reason,
  useEffect,
  useRef,
  useState,
} from "../../ui/html.js";
import { Icon, IconButton } from "../../ui/icons.js";
import { Problem, ThemeButton, submitted, typed } from "../../ui/widgets.js";
import { playComputer } from "./setup.js";

export function Home() {
  const [code, setCode] = useState("");
  return html`
    <main class="page stack home">
      <header class="spread">
        <div class="row">
          <img src="static/icon.svg" alt="" width="48" height="48" />
          <div>
            <h1>Parlour</h1>
            <p class="note">Pull up a chair.</p>
          </div>
        </div>
        <${ThemeButton} />
      </header>
      <${Unfinished} />
      <div class="columns">
        ${Object.keys(GAMES).map((game) => html`<${Box} game=${game} />`)}
      </div>
      <form class="card inline"
        onSubmit=${submitted(() => (location.hash = code))}>
        <label class="field">
          Have a table code?
          <input class="code" value=${code} onInput=${typed(setCode)} required
            placeholder="ABCD-1234" autocapitalize="characters" maxlength="12"
            autocomplete="off" spellcheck=${false} />
        </label>
        <button>Join</button>
      </form>
      <${Upload} />
    </main>`;
}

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
        <p><b>Review a saved game</b><small>A record or a line save.</small></p>
        <button disabled=${busy} onClick=${() => picker.current?.click()}>
          Open a file
        </button>
      </div>
      <input type="file" hidden ref=${picker} onChange=${send} />
      <${Problem} message=${problem} />
    </section>`;
}

/** @param {{game: string}} props */
function Box({ game }) {
  const { title, blurb, fewest, most, Art } = GAMES[game];
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  function start() {
    setBusy(true);
    playComputer(game).catch((error) => {
      setProblem(reason(error));
      setBusy(false);
    });
  }
  return html`
    <section class="card box" aria-label=${title}>
      <div class="felt art" aria-hidden="true"><${Art} /></div>
      <div class="stack">
        <div>
          <div class="spread">
            <h2>${title}</h2>
            <small>${fewest} to ${most} players</small>
          </div>
          <p class="note">${blurb}</p>
        </div>
        <div class="buttons">
          <button class="primary" disabled=${busy} onClick=${start}>
            Play the computer
          </button>
          <a class="button" href="#new/${game}">Set up a table</a>
        </div>
        <${Problem} message=${problem} />
      </div>
    </section>`;
}

/** @param {string} code @returns {Promise<State[]>} */
async function look(code) {
  try {
    const state = await getState(code, ticketsFor(code)[0].token, true);
    if (state.status !== "over") return [state];
    markOver(code);
  } catch (error) {
    // The tokens stay, since the table may be in another data folder.
    if (statusOf(error) === NOT_FOUND) markOver(code);
  }
  return [];
}

function Unfinished() {
  const [states, setStates] = useState(/** @type {State[]} */ ([]));
  useEffect(() => {
    Promise.all(unfinished().map(look)).then((all) => setStates(all.flat()));
  }, []);
  /** @param {string} code */
  function forget(code) {
    markOver(code);
    setStates(states.filter((state) => state.code !== code));
  }
  if (!states.length) return null;
  return html`
    <section class="card">
      <h2 class="label">Your unfinished games</h2>
      <ul class="list">
        ${states.map(({ code, game, view, seat, players }) => html`
          <li key=${code}>
            <a class="resume" href="#${code}">
              <span class="grow">
                <b>${GAMES[game].title}</b>
                <small>${listed(players.flatMap((p) => p.name ?? []))}</small>
              </span>
              ${view?.turn === seat && html`<span class="tag">Your turn</span>`}
              ${!view && html`<small>Waiting</small>`}
              <${Icon} name="next" />
            </a>
            <${IconButton} name="close" label="Take ${code} off this list"
              onClick=${() => forget(code)} />
          </li>`)}
      </ul>
    </section>`;
}
