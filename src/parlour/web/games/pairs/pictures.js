// The pictures on the cards, each a few shapes on a square of 100.
import { t } from "../../ui/words.js";

const [RED, ORANGE, YELLOW] = ["#e5483f", "#f58a2e", "#fbc531"];
const [GREEN, BLUE, PURPLE] = ["#3fa75a", "#3b8fe0", "#9160d1"];
const [PINK, BROWN] = ["#f58fb4", "#96603a"];
const [INK, WHITE, SKY, SAND] = ["#2d2a33", "#ffffff", "#a5d8f7", "#ecc58a"];

/** @param {number} x @param {number} y @param {number} r */
const dot = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0 ${r} ${r} 0 1 0 ${-2 * r} 0z`;

/**
 * By the id that decks use: a name, and then the shapes from the back.
 * @type {Record<string, [string, ...CardShape[]]>}
 */
export const PICTURES = {
  apple: [
    t("apple"),
    [BROWN, "M50 34q-2-14-7-20", 5],
    [
      RED,
      "M50 32C20 14 4 48 22 76c10 16 20 14 28 10 8 4 18 6 28-10C96 48 80 14" +
        " 50 32z",
    ],
    [GREEN, "M52 26q2-18 22-16-2 18-22 16z"],
    [WHITE, "M26 52q0-10 8-12", 4],
  ],
  sun: [
    t("sun"),
    [ORANGE, "M50 8v84M8 50h84M20 20l60 60M80 20L20 80", 7],
    [YELLOW, dot(50, 50, 28)],
    [INK, dot(40, 46, 3) + dot(60, 46, 3)],
    [INK, "M40 58q10 9 20 0", 3],
  ],
  fish: [
    t("fish"),
    [ORANGE, "M66 50l28-22v44zM34 30q14-20 26 4z"],
    [BLUE, "M6 50q34-48 72 0-38 48-72 0z"],
    [WHITE, dot(26, 46, 6)],
    [INK, dot(25, 46, 3)],
    [SKY, "M42 38q8 12 0 24M54 41q6 9 0 18", 4],
  ],
  tree: [
    t("tree"),
    [BROWN, "M43 72h14v22H43z"],
    [GREEN, "M50 5l22 30H62l19 23H69l19 22H12l19-22H19l19-23H28z"],
  ],
  house: [
    t("house"),
    [BROWN, "M66 16h11v24H66z"],
    [SAND, "M20 46h60v42H20z"],
    [RED, "M50 10l44 40H6z"],
    [BLUE, "M29 60h17v28H29z"],
    [WHITE, "M56 60h16v15H56z"],
  ],
  moon: [
    t("moon"),
    [PURPLE, "M48 10a41 41 0 1042 52A33 33 0 0148 10z"],
    [YELLOW, "M72 16l4 11 11 4-11 4-4 11-4-11-11-4 11-4z"],
  ],
  boat: [
    t("boat"),
    [RED, "M54 8l32 52H54z"],
    [YELLOW, "M47 20v40H20z"],
    [BROWN, "M10 66h80L76 84H24z"],
    [BLUE, "M8 88q10-8 21 0t21 0 21 0 21 0", 6],
  ],
  cat: [
    t("cat"),
    [ORANGE, "M16 12l24 16h20l24-16 3 44c0 42-74 42-74 0z"],
    [PINK, "M23 24l11 8-12 8zM77 24l-11 8 12 8z"],
    [INK, `${dot(35, 53, 4)}${dot(65, 53, 4)}M44 62h12l-6 7z`],
    [
      INK,
      "M40 73q7 4 10-4 3 8 10 4M5 62l20 3M7 75l18-4M95 62l-20 3M93 75l-18-4",
      2,
    ],
  ],
  flower: [
    t("flower"),
    [GREEN, "M50 56v37M50 86q4-14 20-14", 6],
    [
      PINK,
      dot(50, 20, 14) +
        dot(69, 34, 14) +
        dot(62, 55, 14) +
        dot(38, 55, 14) +
        dot(31, 34, 14),
    ],
    [YELLOW, dot(50, 40, 12)],
  ],
  umbrella: [
    t("umbrella"),
    [INK, "M50 9v72c0 14-19 14-19 1", 5],
    [PURPLE, "M6 54c4-54 84-54 88 0q-15-11-29 0-15-11-30 0-14-11-29 0z"],
    [PINK, "M50 14q15 12 15 40-15-11-30 0 0-28 15-40z"],
  ],
  car: [
    t("car"),
    [RED, "M6 72V56q0-7 14-9l11-21h34l13 21q16 2 16 11v14z"],
    [SKY, "M35 32h11v15H27zM52 32h10l9 15H52z"],
    [INK, dot(28, 72, 12) + dot(72, 72, 12)],
    [WHITE, dot(28, 72, 4) + dot(72, 72, 4)],
  ],
  key: [
    t("key"),
    [YELLOW, `${dot(31, 31, 17)}M44 44l40 40M66 66L55 77M80 80L69 91`, 11],
  ],
  balloon: [
    t("balloon"),
    [INK, "M50 72q-9 8 0 13t-2 10", 2],
    [GREEN, "M50 5c38 0 34 52 3 63l4 8H43l4-8C16 57 12 5 50 5z"],
    [WHITE, "M34 30q1-10 10-13", 4],
  ],
  mushroom: [
    t("mushroom"),
    [SAND, "M39 52h22l5 32q-16 12-32 0z"],
    [RED, "M7 54C9-2 91-2 93 54q-43 10-86 0z"],
    [WHITE, dot(30, 40, 7) + dot(52, 26, 6) + dot(70, 43, 8)],
  ],
  rocket: [
    t("rocket"),
    [ORANGE, "M40 72h20L50 97z"],
    [RED, "M34 48L17 66v16l21-11h24l21 11V66L66 48z"],
    [SKY, "M50 4q28 26 14 70H36Q22 30 50 4z"],
    [RED, "M50 4q10 9 14 20H36q4-11 14-20z"],
    [INK, dot(50, 42, 8)],
  ],
  "ice cream": [
    t("ice cream"),
    [SAND, "M28 48h44L50 96z"],
    [BROWN, "M38 60l18 14M62 60L44 74", 2],
    [PINK, dot(50, 34, 23) + dot(32, 48, 9) + dot(50, 51, 9) + dot(68, 48, 9)],
    [RED, dot(50, 11, 7)],
  ],
  crown: [
    t("crown"),
    [YELLOW, "M10 30l22 22 18-32 18 32 22-22-8 50H18z"],
    [ORANGE, "M17 74h66v12H17z"],
    [RED, dot(10, 28, 6) + dot(50, 18, 6) + dot(90, 28, 6)],
    [BLUE, "M50 50l8 9-8 9-8-9z"],
  ],
  ladybird: [
    t("ladybird"),
    [INK, "M44 20l-8-12M56 20l8-12M10 44l80 32M90 44L10 76", 4],
    [INK, dot(50, 29, 15)],
    [RED, dot(50, 60, 32)],
    [INK, "M50 28v63", 3],
    [INK, dot(35, 50, 6) + dot(65, 50, 6) + dot(36, 72, 6) + dot(64, 72, 6)],
  ],
  cherries: [
    t("cherries"),
    [GREEN, "M28 62q22-20 28-50 2 28 16 52M56 12q14-4 26 8", 5],
    [RED, dot(27, 70, 18) + dot(71, 74, 18)],
    [WHITE, dot(20, 64, 3) + dot(64, 68, 3)],
  ],
  cloud: [
    t("cloud"),
    [BLUE, "M32 74l-5 14M53 74l-5 14M74 74l-5 14", 6],
    [SKY, "M26 64a18 18 0 01-2-36 25 25 0 0147-1 18 18 0 014 37z"],
  ],
  owl: [
    t("owl"),
    [BROWN, "M18 8l20 11h24L82 8v52c0 44-64 44-64 0z"],
    [SAND, dot(50, 72, 17)],
    [WHITE, dot(36, 39, 13) + dot(64, 39, 13)],
    [INK, dot(37, 39, 5) + dot(63, 39, 5)],
    [ORANGE, "M43 50h14l-7 13z"],
  ],
  heart: [
    t("heart"),
    [PINK, "M50 28C30-4-14 28 22 64l28 26 28-26C114 28 70-4 50 28z"],
    [WHITE, "M21 38q1-10 10-11", 4],
  ],
  duck: [
    t("duck"),
    [YELLOW, `${dot(36, 30, 19)}M22 50c-22 42 74 56 70-6Q70 60 50 46z`],
    [ORANGE, "M19 26L3 33l17 7z"],
    [INK, dot(32, 26, 3)],
    [ORANGE, "M44 63q12 14 27 0", 4],
  ],
  rainbow: [
    t("rainbow"),
    [RED, "M9 76v-9a41 41 0 0182 0v9", 9],
    [YELLOW, "M18 76v-9a32 32 0 0164 0v9", 9],
    [GREEN, "M27 76v-9a23 23 0 0146 0v9", 9],
    [BLUE, "M36 76v-9a14 14 0 0128 0v9", 9],
  ],
};
