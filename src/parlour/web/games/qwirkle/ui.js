// Qwirkle as the shared screens see it.
import { html } from "../../ui/html.js";
import { loadStyles } from "../../ui/styles.js";
import { t, tn } from "../../ui/words.js";
import { Tile } from "./drawing.js";

const BOX_ART = /* data */ [
  ["", "O1", "", "", "B2", ""],
  ["R6", "O6", "Y6", "G6", "B6", "P6"],
  ["", "O3", "", "", "B5", "P5"],
];

/** @type {GameUI} */
export const QWIRKLE = {
  title: t("Qwirkle"),
  blurb: t("Build lines of one colour or one shape."),
  rules: [
    {
      value: "official",
      label: t("Official"),
      about: t(
        "As in the box: 108 tiles, and as many as fit one line in a turn.",
      ),
    },
    {
      value: "base",
      label: t("One tile"),
      about: t("72 tiles, and one tile a turn, on a board with edges."),
    },
  ],
  links: { sheet: t("Keep score"), analyse: t("Analyse") },
  fewest: 2,
  most: 4,
  secretHand: t("Show my tiles"),
  pauseMs: 1100,
  score: (count) => tn("{count} point", "{count} points", count),
  defaults: { hints: true, bonus: true, unseen: false },
  quickOptions: { hints: true, bonus: true, unseen: true },
  request: ({ hints, bonus, unseen = false, position = null }) => ({
    hints,
    position,
    show_unseen: unseen,
    options: { finish_bonus: bonus },
  }),
  loadReview: async () => (await import("./review.js")).QWIRKLE,
  async loadLesson() {
    const styled = loadStyles(["games/qwirkle/lesson.css"]);
    const [{ Lesson }] = await Promise.all([import("./lesson.js"), styled]);
    return Lesson;
  },

  Art() {
    const tiles = BOX_ART.flat().map(
      (tile) => html`<span>${tile && html`<${Tile} tile=${tile} />`}</span>`,
    );
    return html`<div class="tiles-art">${tiles}</div>`;
  },
};
