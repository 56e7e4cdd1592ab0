// The parts of Qwirkle that the home page does without.
import { html } from "../../ui/html.js";
import { Switch } from "../../ui/widgets.js";
import { t } from "../../ui/words.js";
import { HandChips } from "./chips.js";
import { readPlaced, Tile, tileName } from "./tile.js";
import { BONUS_NOTE, FINISH_BONUS, idleMove, wentOut } from "./words.js";

export { Play } from "./play.js";
export { describe } from "./words.js";

const CHEER_MS = 1500;
const SWITCHES = Object.entries({
  hints: t("Allow hints"),
  unseen: t("Show the tiles not yet seen"),
  bonus: t("{bonus} points for going out", { bonus: FINISH_BONUS }),
});

export const help = [
  t(
    "A line is all one colour or all one shape, with no tile twice. You " +
      "score a point for each tile in each line that you add to. A line of " +
      "six is a Qwirkle, and scores 12.",
  ),
  t(
    "Tap a tile to see where it fits, then tap a spot or drag it there. " +
      "Tap it again to take it back, or drag it elsewhere. Drag along the " +
      "rack to reorder. On a crowded board the first tap closes in; drag, " +
      "pinch or scroll to look around. The letter on a tile is its colour.",
  ),
  t(
    "If no tile fits, swap some, or pass once the bag is empty. The game " +
      "ends when someone goes out, by playing their last tile.",
  ),
  t(
    "Keys: 1 to 6 pick a tile, the arrows go through its spots, Enter " +
      "puts it down and P plays the turn or the swap. Backspace takes one " +
      "back, and Escape all. Shift with an arrow moves a tile along the rack.",
  ),
];

/** @param {{state: State<QwirkleView>, showHand: boolean}} props */
export function Extras({ state: { view, players, show_unseen }, showHand }) {
  const names = players.map(({ name }) => name);
  const hands = html`<${HandChips} names=${names} view=${view} />`;
  if (!show_unseen) return hands;
  // With the hand hidden, leaving its tiles out would give them away.
  const hidden = showHand ? [] : view.hand;
  const kinds = Object.entries(view.unseen).map(([tile, unseen]) => {
    const count = unseen + hidden.filter((held) => held === tile).length;
    return html`
      <li class="row ${count ? "" : "gone"}">
        <${Tile} tile=${tile} />
        <span class="unseen">${tileName(tile)}</span>${count}
      </li>`;
  });
  return html`
    <section>
      <h2 class="label">${t("Tiles not yet seen")}</h2>
      <ul class="census">${kinds}</ul>
      ${hands}
    </section>`;
}

/** @type {TableUI["picture"]} */
export function picture(step, { view }) {
  const tiles = readPlaced(step.move).map((one) => html`<${Tile} ...${one} />`);
  if (!tiles.length) return idleMove(step, view);
  if (!wentOut(step, view)) return tiles;
  const note = view.finish_bonus ? BONUS_NOTE : t("went out");
  return html`<span class="out">${tiles}<small>${note}</small></span>`;
}

/** @type {TableUI["hold"]} */
export const hold = ({ view }) =>
  view.last_qwirkles ? { ms: CHEER_MS, caption: t("Qwirkle!") } : null;

/** @type {TableUI["endings"]} */
export const endings = {
  went_out({ view, players }) {
    const { name } = players[view.hand_sizes.indexOf(0)];
    const out = t("{name} went out: the bag is empty, and so is that hand.", {
      name,
    });
    const bonus = t("Going out earned a bonus of {bonus} points.", {
      bonus: FINISH_BONUS,
    });
    return view.finish_bonus ? `${out} ${bonus}` : out;
  },
  nothing_fits: () => t("No tile that is left fits the board."),
  idle: () => t("Too many turns went by with no tile placed."),
};

/** @type {TableUI["Options"]} */
export function Options({ value, onChange }) {
  const switches = SWITCHES.map(
    ([name, label]) => html`
      <${Switch} label=${label} on=${Boolean(value[name])}
        onChange=${() => onChange({ ...value, [name]: !value[name] })} />`,
  );
  return html`<div>${switches}</div>`;
}
