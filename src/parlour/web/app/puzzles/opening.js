// Fetching a puzzle, and the parts of its game that show it.
import { request } from "../../net/api.js";
import { useRead } from "../../net/read.js";
import { fromHere } from "../../ui/address.js";
import { counted, html, reason } from "../../ui/html.js";
import { loadStyles } from "../../ui/styles.js";
import { Problem } from "../../ui/widgets.js";
import { GAMES } from "../games.js";
import { asPlayer } from "../players.js";
import { ReviewContext } from "../review/context.js";
import { Loading, Page } from "../screens/frame.js";
import { PuzzleScreen } from "./screen.js";

/** @param {{rest?: string}} props */
export const Puzzles = ({ rest }) =>
  useRead(() => openPuzzle(rest, fromHere()), []).data ?? html`<${Loading} />`;

/**
 * Return the screen of a puzzle; with no id, of the one that suits.
 * @param {string | undefined} id
 * @param {import("../../ui/address.js").Here} here
 */
async function openPuzzle(id, here) {
  try {
    return await asPlayer(null, async ({ token }) => {
      /** @type {Answer<"/api/me/puzzles">} */
      const progress = await request("me/puzzles", token);
      const wanted = id?.replace(/\W/g, "") || progress.next;
      if (!wanted) return allDone(progress);
      /** @type {Schemas["Puzzle"]} */
      const puzzle = await request(`puzzles/${wanted}`, token);
      const { game } = puzzle.view;
      const [ui] = await Promise.all([
        GAMES[game].loadReview(),
        loadStyles(["app/review/review.css", `games/${game}/review.css`]),
      ]);
      // A reload must bring this puzzle back, and not the one after it.
      if (!id) here.rewrite(`#puzzle/${puzzle.id}`);
      return html`
        <${ReviewContext.Provider} value=${ui}>
          <${PuzzleScreen} puzzle=${puzzle} token=${token} progress=${progress}
            daily=${id === "today"} />
        <//>`;
    });
  } catch (error) {
    return html`
      <${Page} title="Puzzles">
        <${Problem} message=${reason(error)} />
        <button onClick=${() => location.reload()}>Try again</button>
        ${id && html`<a class="button" href="#puzzle">Another puzzle</a>`}
      <//>`;
  }
}

/** @param {Answer<"/api/me/puzzles">} progress */
const allDone = ({ solved }) => html`
  <${Page} title="Puzzles">
    <p class="card">
      ${`You have met every puzzle, and solved ${counted(solved, "puzzle")}. `}
      Any that you missed will come back. Review a game for more.
    </p>
  <//>`;
