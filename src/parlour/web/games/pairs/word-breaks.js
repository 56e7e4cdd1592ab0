// Where a card's text may go on to another line.

// These scripts put no space between words.
const SCRIPTS = /* data */ "Han Hira Kana Thai Laoo Khmr Mymr".split(" ");
const UNSPACED = new RegExp(SCRIPTS.map((s) => `\\p{sc=${s}}`).join("|"), "u");
// Only these scripts mark a broken word with a hyphen.
const HYPHENATED = /^[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}]/u;
// A piece ends after a space, or after a dash or a slash between two words.
const PIECE = /.*?(?: |[\p{L}\p{M}]{2}[-–—/](?=\p{L}{2}))|.+/gu;
const OPENING = /[\p{Ps}\p{Pi}]$/u;
const VOWEL = /* data */ "[aeiouyæøœıαεηιουωаеиоуыэюяіє]";
// The consonants that begin a syllable together in many European languages.
const ONSET = /* data */ "sch[lmnrw]?|[cpt]hr?|sh|ck|qu|[bcfgkp][lr]|[dt]r";
const SYLLABLE = new RegExp(
  `${VOWEL}+.*?(?=(?:${ONSET}|(?!${VOWEL})[^ьъ\\P{L}])${VOWEL})`,
  "gu",
);
// Ends a part of a word. It shows as a hyphen only if a line ends there.
const SOFT_HYPHEN = "\u00ad";
// A syllable is not worth leaving a line emptier than this.
const LEAST_FILL = 0.4;
const LETTERS = new Intl.Segmenter();
const WORDS = new Intl.Segmenter([], { granularity: "word" });

/**
 * Split a text where a line may end with no word broken. A piece keeps the
 * space that follows it, and punctuation stays with its word.
 * @param {string} text
 */
export const piecesOf = (text) =>
  (text.match(PIECE) ?? [text]).flatMap((word) =>
    UNSPACED.test(word) ? unspacedWords(word) : word,
  );

/** Return a line as it is drawn. @param {string} line */
export const drawn = (line) =>
  line.endsWith(SOFT_HYPHEN) ? `${line.slice(0, -1)}-` : line.trimEnd();

/** @param {string} text */
function unspacedWords(text) {
  /** @type {string[]} */
  const words = [];
  for (const { segment, isWordLike } of WORDS.segment(text)) {
    const before = words.at(-1);
    const mayBegin = isWordLike || OPENING.test(segment);
    if (!before || (mayBegin && !OPENING.test(before))) words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words;
}

/** Return how many letters come before each syllable but the first. */
function syllablesOf(/** @type {string[]} */ letters) {
  const bare = letters.map((sign) => sign.toLowerCase().normalize("NFD")[0]);
  const found = [...bare.join("").matchAll(SYLLABLE)];
  return found.map((syllable) => syllable.index + syllable[0].length);
}

/**
 * Break a word that is wider than a line into parts of about one length,
 * between syllables where it can. A deck need not name its language, so the
 * syllables are found by spelling alone.
 * @param {string} word @param {(line: string) => boolean} fits
 * @returns {string[]}
 */
export function broken(word, fits) {
  if (fits(word)) return [word];
  const letters = [...LETTERS.segment(word)].map(({ segment }) => segment);
  if (letters.length < 2) return [word];
  /** @param {number} count */
  function head(count) {
    const beside = letters.slice(count - 1, count + 1);
    const isMarked = beside.every((sign) => HYPHENATED.test(sign));
    return letters.slice(0, count).join("") + (isMarked ? SOFT_HYPHEN : "");
  }
  const rest = (/** @type {number} */ count) => letters.slice(count).join("");
  let most = 1;
  while (most < letters.length - 1 && fits(head(most + 1))) most++;
  const even = letters.length / Math.ceil(letters.length / most);
  const cuts = syllablesOf(letters).filter(
    (cut) => cut > 1 && cut >= most * LEAST_FILL && cut <= most,
  );
  const halving = cuts
    .filter((cut) => fits(rest(cut)))
    .sort((a, b) => Math.abs(a - even) - Math.abs(b - even));
  const cut = halving.at(0) ?? cuts.at(-1) ?? Math.ceil(even);
  return [head(cut), ...broken(rest(cut), fits)];
}
