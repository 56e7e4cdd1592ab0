// A game's box on the home page: one tap to play, and the other ways in.

import { html, useState } from "../../ui/html.js";
import { Problem, typed } from "../../ui/widgets.js";
import { useWrite } from "../../ui/write.js";
import { GAMES } from "../games.js";
import { chooseLevel, chosenLevel, numberedOptions } from "../levels.js";
import { playComputer } from "../opening.js";

/** @param {{game: string, suggested: string | undefined}} props */
export function Box({ game, suggested }) {
  const { title, blurb, fewest, most, Art } = GAMES[game];
  const [level, setLevel] = useState(chosenLevel(game));
  const { run, busy, problem } = useWrite();

  /** @param {string} to */
  function change(to) {
    chooseLevel(game, to);
    setLevel(to);
  }

  const lesson = html`
    <a class="button" href="#learn/${game}">Learn to play</a>`;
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
        <div class="quick">
          <button class="primary" disabled=${busy}
            onClick=${() => run(() => playComputer(game))}>
            Play the computer
          </button>
          <select aria-label="The computer's level at ${title}" value=${level}
            onChange=${typed(change)}>
            <optgroup label="Going by your results">
              <option value="">
                ${suggested ? `Level ${suggested} (auto)` : "Your level"}
              </option>
            </optgroup>
            <optgroup label="Always">${numberedOptions()}</optgroup>
          </select>
        </div>
        <${Problem} message=${problem} />
        <div class="buttons">
          <a class="button" href="#new/${game}">Set up a table</a>
          ${"loadLesson" in GAMES[game] && lesson}
        </div>
      </div>
    </section>`;
}
