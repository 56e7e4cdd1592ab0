// The home page's lists: games to carry on with, and the latest results.
import { html, useState } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { hiddenCodes, hideTable } from "../memory.js";
import { GameRow, isMyTurn } from "./game-row.js";

// More would push the games themselves off a phone's first screen.
const MOST_ROWS = 3;

/** @typedef {import("../listing.js").Listed} Listed */

/** @param {{games: Listed[]}} props */
export function Unfinished({ games }) {
  const [hiddenBefore] = useState(hiddenCodes);
  const [hidden, setHidden] = useState(hiddenBefore);
  const open = games
    .filter((t) => t.status !== "over" && !hiddenBefore.includes(t.code))
    .sort((a, b) => Number(isMyTurn(b)) - Number(isMyTurn(a)));
  if (!open.length) return null;

  /** @param {string} code @param {boolean} hide */
  function change(code, hide) {
    hideTable(code, hide);
    setHidden(hiddenCodes());
  }

  /** @param {Listed} table */
  function row(table) {
    const { code } = table;
    if (hidden.includes(code)) {
      return html`
        <li key=${code}>
          <span class="grow note" role="status">
            Taken off this list. It is still under All games.
          </span>
          <button class="quiet" onClick=${() => change(code, false)}>
            Undo
          </button>
        </li>`;
    }
    return html`
      <${GameRow} key=${code} table=${table}>
        <${IconButton} name="close" label="Take ${code} off this list"
          onClick=${() => change(code, true)} />
      <//>`;
  }

  const more = open.length - MOST_ROWS;
  return html`
    <section class="card games">
      <h2 class="label">Your unfinished games</h2>
      <ul class="list">${open.slice(0, MOST_ROWS).map(row)}</ul>
      ${
        more > 0 &&
        html`
        <a class="button quiet" href="#games">${more} more</a>`
      }
    </section>`;
}

/** @param {{games: Listed[]}} props */
export function Finished({ games }) {
  if (!games.length) return null;
  const latest = games.filter((t) => t.status === "over").slice(0, MOST_ROWS);
  const rows = latest.map((t) => html`<${GameRow} key=${t.code} table=${t} />`);
  return html`
    <section class="card games">
      <h2 class="label">Your results</h2>
      <ul class="list">${rows}</ul>
      <a class="button" href="#games">All games, and your record</a>
    </section>`;
}
