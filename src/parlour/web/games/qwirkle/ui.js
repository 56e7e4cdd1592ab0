// Qwirkle as the shared screens see it.
import { html } from "../../ui/html.js";
import { lazy } from "../../ui/lazy.js";
import { loadStyles } from "../../ui/styles.js";
import { Switch } from "../../ui/widgets.js";
import { t, tn } from "../../ui/words.js";
import { Tile, readPlaced, tileName } from "./tile.js";
import {
  BONUS_NOTE,
  FINISH_BONUS,
  describe,
  idleMove,
  wentOut,
} from "./words.js";

const CHEER_MS = 1500;
const PLAY = lazy(async () => (await import("./play.js")).Play);
const BOX_ART = readPlaced(
  "R6@2:1 O6@2:2 Y6@2:3 G6@2:4 B6@2:5 P6@2:6 O1@1:2 O3@3:2 B2@1:5 " +
    "B5@3:5 P5@3:6",
);

/** @type {GameUI} */
export const QWIRKLE = {
  title: "Qwirkle",
  blurb: "Build lines of one colour or one shape.",
  help: [
    "A line is all one colour or all one shape, with no tile twice. You " +
      "score a point for each tile in each line that you add to. A line of " +
      "six is a Qwirkle, and scores 12.",
    "Tap a tile to see where it fits, then tap a spot or drag it there. " +
      "Tap it again to take it back, or drag it elsewhere. Drag along the " +
      "rack to reorder. On a crowded board the first tap closes in; drag, " +
      "pinch or scroll to look around. The letter on a tile is its colour.",
    "If no tile fits, swap some, or pass once the bag is empty. The game " +
      "ends when someone goes out, by playing their last tile.",
    "Keys: 1 to 6 pick a tile, the arrows go through its spots, Enter " +
      "puts it down and P plays the turn or the swap. Backspace takes one " +
      "back, and Escape all. Shift with an arrow moves a tile along the rack.",
  ],
  rules: [
    {
      value: "official",
      label: "Official",
      about: "As in the box: 108 tiles, and as many as fit one line in a turn.",
    },
    {
      value: "base",
      label: "One tile",
      about: "72 tiles, and one tile a turn, on a board with edges.",
    },
  ],
  links: { sheet: t("Keep score"), analyse: t("Analyse") },
  fewest: 2,
  most: 4,
  secretHand: t("Show my tiles"),
  pauseMs: 1100,
  unit: "point",
  score: (count) => tn("{count} point", "{count} points", count),
  defaults: { hints: true, bonus: true, unseen: false },
  quickOptions: { hints: true, bonus: true, unseen: true },
  request: ({ hints, bonus, unseen = false, position = null }) => ({
    hints,
    position,
    show_unseen: unseen,
    options: { finish_bonus: bonus },
  }),
  Play: PLAY.Component,
  loadPlay: PLAY.load,
  loadReview: () => import("./review.js").then((parts) => parts.QWIRKLE),
  async loadLesson() {
    const styled = loadStyles(["games/qwirkle/lesson.css"]);
    const [{ Lesson }] = await Promise.all([import("./lesson.js"), styled]);
    return Lesson;
  },
  companion: {
    title: "Playing from the box?",
    blurb: "Keep the score of a real game of Qwirkle, or ask for a best move.",
    screens: { sheet: "Keep score", analyse: "Analyse" },
    open: async (name, parts) =>
      (await import("./companion/routes.js")).open(name, parts),
    ownFile: {
      begins: /"format": *"parlour-sheet"/,
      open: async (file) =>
        (await import("./companion/sheet/setup.js")).openSaved(file),
    },
  },

  Art: () => html`
    <div class="tiles-art">
      ${BOX_ART.map(({ tile, row, column }) => html`
        <span style=${{ gridArea: `${row} / ${column}` }}>
          <${Tile} tile=${tile} />
        </span>`)}
    </div>`,

  Options: ({ value, onChange }) => html`
    <div>
      <${Switch} label="Allow hints" on=${value.hints}
        onChange=${() => onChange({ ...value, hints: !value.hints })} />
      <${Switch} label="Show the tiles not yet seen" on=${Boolean(value.unseen)}
        onChange=${() => onChange({ ...value, unseen: !value.unseen })} />
      <${Switch} label="${FINISH_BONUS} points for going out" on=${value.bonus}
        onChange=${() => onChange({ ...value, bonus: !value.bonus })} />
    </div>`,

  /** @param {{state: State<QwirkleView>, showHand: boolean}} props */
  Extras({ state: { view, players, show_unseen }, showHand }) {
    // With the hand hidden, leaving its tiles out would give them away.
    const hidden = showHand ? [] : view.hand;
    const sizes = players.map(
      (p, seat) => `${p.name} ${view.hand_sizes[seat]}`);
    const inHands = !view.bag_size && html`
      <p class="note">Tiles in hand: ${sizes.join(", ")}.</p>`;
    // Once the bag is empty, the unseen tiles are the other hands.
    if (!show_unseen) return inHands;
    return html`
      <section>
        <h2 class="label">Tiles not yet seen</h2>
        <ul class="census">
          ${Object.entries(view.unseen).map(([tile, unseen]) => {
            const count = unseen + hidden.filter((t) => t === tile).length;
            return html`
              <li class=${count ? "" : "gone"}>
                <${Tile} tile=${tile} />
                <span class="unseen">${tileName(tile)}</span>${count}
              </li>`;
          })}
        </ul>
        ${inHands}
      </section>`;
  },

  describe,

  picture(step, { view }) {
    const tiles = readPlaced(step.move).map(
      ({ tile }) => html`<${Tile} tile=${tile} />`);
    if (!tiles.length) return idleMove(step, view);
    if (!wentOut(step, view)) return tiles;
    const note = view.finish_bonus ? BONUS_NOTE : "went out";
    return html`<span class="out">${tiles}<small>${note}</small></span>`;
  },

  hold({ view }) {
    return view.last_qwirkles ? { ms: CHEER_MS, caption: "Qwirkle!" } : null;
  },

  endings: {
    went_out({ view, players }) {
      const { name } = players[view.hand_sizes.indexOf(0)];
      const out = `${name} went out: the bag is empty, and so is that hand.`;
      if (!view.finish_bonus) return out;
      return `${out} Going out earned a bonus of ${FINISH_BONUS} points.`;
    },
    nothing_fits: () => "No tile that is left fits the board.",
    idle: () => "Too many turns went by with no tile placed.",
  },
};
