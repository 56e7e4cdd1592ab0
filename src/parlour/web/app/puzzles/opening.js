// Fetching a puzzle for the active player, and the parts that show it.
import { get, NOT_FOUND, nullIf, statusOf } from "../../net/client.js";
import { useRead } from "../../net/read.js";
import { fromHere } from "../../ui/address.js";
import { html, useLayoutEffect } from "../../ui/html.js";
import { Problem } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { activePlayer, asPlayer } from "../players.js";
import { loadParts } from "../review/attempt.js";
import { ReviewContext } from "../review/frame.js";
import { Loading, Page, Unreachable } from "../screens/frame.js";
import { SwitchButton, useOwner } from "../screens/switch.js";
import { PuzzleScreen } from "./screen.js";

/** @param {string | undefined} wanted @param {string} token */
async function load(wanted, token) {
  const progress = await get("me/puzzles", { token });
  const id = wanted || progress.next;
  const puzzle = id ? await get("puzzles/{id}", { id, token }) : null;
  const ui = puzzle && (await loadParts(puzzle.view.game));
  return { token, progress, puzzle, ui };
}

/** @param {{rest?: string}} props With no id, the puzzle that suits. */
export function Puzzles({ rest: id = "" }) {
  const { data, error, problem, reload } = useRead(
    () => asPlayer(null, ({ token }) => load(id, token)),
    [activePlayer()?.token],
  );
  const owner = useOwner(
    statusOf(error) === NOT_FOUND &&
      (({ token }) =>
        get("puzzles/{id}", { id, token }).catch(nullIf(NOT_FOUND))),
    [id],
  );
  // A reload must bring this puzzle back, and not the one after it.
  useLayoutEffect(() => {
    if (!id && data?.puzzle) fromHere().rewrite(`#puzzle/${data.puzzle.id}`);
  }, [data]);

  if (data?.puzzle) {
    return html`
      <${ReviewContext.Provider} value=${data.ui}>
        <${PuzzleScreen} ...${data} daily=${id === "today"} />
      <//>`;
  }
  if (data) {
    const done = tn(
      "You have met every puzzle, and solved {count} puzzle.",
      "You have met every puzzle, and solved {count} puzzles.",
      data.progress.solved,
    );
    const more = t(
      "Any that you missed will come back. Review a game for more.",
    );
    return html`
      <${Page} title=${t("Puzzles")}><p class="card">${done} ${more}</p><//>`;
  }
  if (!error) return html`<${Loading} />`;
  if (statusOf(error) === null) return html`<${Unreachable} />`;
  return html`
    <${Page} title=${t("Puzzles")}>
      <${Problem} message=${problem} />
      ${owner && html`<${SwitchButton} player=${owner} />`}
      <button onClick=${reload}>${t("Try again")}</button>
      ${id && html`<a class="button" href="#puzzle">${t("Another puzzle")}</a>`}
    <//>`;
}
