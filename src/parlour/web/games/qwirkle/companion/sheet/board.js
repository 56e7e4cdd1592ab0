// A sheet's board: the tiles so far, the latest turns and the count of the bag.
import { html } from "../../../../ui/html.js";
import { Icon } from "../../../../ui/icons.js";
import { t } from "../../../../ui/words.js";
import { Board } from "../../board.js";
import { BagChip, HandChips } from "../../chips.js";
import { cellKey, readPlaced } from "../../tile.js";
import { lineOutlines } from "../entering.js";

/**
 * @param {{now: import("./turns.js").Moment,
 *   names: string[], ghosts: Placed[], onTurns(): void,
 *   entering: ReturnType<typeof import("../entering.js").useEntering>["board"]
 * }} props
 */
export function SheetBoard({ now, names, entering, ghosts, onTurns }) {
  const { tiles, earlier, counts } = now;
  const last = earlier.at(-1);
  const latest = last && !last.problem ? readPlaced(last.move) : [];
  const marks = new Map(latest.map((cell) => [cellKey(cell), last?.seat ?? 0]));
  const isBusy = ghosts.length > 0 || Boolean(entering?.frame.length);
  const counted = isBusy ? [] : lineOutlines(last?.lines ?? []);
  const outlines = [...counted, ...(entering?.outlines ?? [])];
  const chips = html`
    <button class="quiet to-turns" onClick=${onTurns}>
      <${Icon} name="list" />${t("Turns")}
    </button>
    <${HandChips} names=${names} view=${counts} />`;
  return html`
    <${Board} closeUp=${ghosts} ...${entering} tiles=${tiles} marks=${marks}
      ghosts=${ghosts} outlines=${outlines} chips=${chips}
      bag=${html`<${BagChip} view=${counts} />`} />`;
}
