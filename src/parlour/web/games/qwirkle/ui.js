// Qwirkle as the shared screens see it.
import { counted, html, listed } from "../../ui/html.js";
import { Switch } from "../../ui/widgets.js";
import { Play, brief } from "./play.js";
import { Tile, readPlaced, tileName } from "./tile.js";

const CHEER_MS = 1500;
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
      "Tap it again to take it back. Drag along the rack to reorder. Drag, " +
      "pinch or scroll the board to look around. The letter on a tile is " +
      "its colour.",
    "Keys: 1 to 6 pick a tile, the arrows go through its spots, Enter " +
      "puts it down and P plays the turn. Backspace takes one back, and " +
      "Escape all. Shift with an arrow moves a tile along the rack.",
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
      about: "72 tiles, and one tile a turn.",
    },
  ],
  fewest: 2,
  most: 4,
  secretHand: "tiles",
  pauseMs: 1100,
  unit: "point",
  defaults: { hints: true, bonus: true },
  request: ({ hints, bonus }) => ({ hints, options: { finish_bonus: bonus } }),
  Play,
  loadReview: () => import("./review.js").then((parts) => parts.QWIRKLE),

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
      <${Switch} label="6 points for going out" on=${value.bonus}
        onChange=${() => onChange({ ...value, bonus: !value.bonus })} />
    </div>`,

  /** @param {{state: State<QwirkleView>, showHand: boolean}} props */
  Extras({ state: { view, players }, showHand }) {
    // With the hand hidden, leaving its tiles out would give them away.
    const hidden = showHand ? [] : view.hand;
    const sizes = players.map(
      (p, seat) => `${p.name} ${view.hand_sizes[seat]}`);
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
        ${!view.bag_size && html`
          <p class="note">Tiles in hand: ${sizes.join(", ")}.</p>`}
      </section>`;
  },

  describe(step, { view }) {
    const tiles = readPlaced(step.move).map(
      ({ tile, row, column }) =>
        `${tileName(tile)} at row ${row}, column ${column}`);
    if (!tiles.length) return brief(step.move);
    const points = counted(step.points, "point");
    const said = `placed ${listed(tiles)}, for ${points}`;
    const qwirkles = step === view.history.at(-1) ? view.last_qwirkles : 0;
    if (qwirkles > 1) return `${said}: ${qwirkles} Qwirkles`;
    return qwirkles ? `${said}: a Qwirkle` : said;
  },

  picture({ move }) {
    const tiles = readPlaced(move).map((t) => html`<${Tile} tile=${t.tile} />`);
    return tiles.length ? tiles : brief(move);
  },

  hold({ view }) {
    return view.last_qwirkles ? { ms: CHEER_MS, caption: "Qwirkle!" } : null;
  },

  endings: {
    went_out({ view, players }) {
      const { name } = players[view.hand_sizes.indexOf(0)];
      return `${name} went out: the bag is empty, and so is that hand.`;
    },
    nothing_fits: () => "No tile that is left fits the board.",
    idle: () => "Too many turns went by with no tile placed.",
  },
};
