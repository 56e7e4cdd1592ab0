// Fail if the page has words that translators would not be given.
//
// The arguments are files or folders. A literal that only looks like words is
// marked so, as is an array or an object of them: /* data */ "Segoe UI".
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import ts from "typescript";

/**
 * What a literal's place says of it: a person reads it, a program reads it, or
 * only its own look can tell.
 * @typedef {"shown" | "code" | "unknown"} Place
 * @typedef {(node: ts.Node, fault: string, lines?: number) => void} Report
 */

// It defines `t` and `tn`, so it passes on messages that others write out.
const WORDS_MODULE = join("ui", "words.js");
const DATA_MARK = "/* data */";
const PROGRAM_NAME = "Parlour";
// How many of each function's first arguments are messages.
const MESSAGE_COUNTS = new Map([
  ["t", 1],
  ["tn", 2],
]);
// Stands for each ${value} in the text of a template.
const HOLE = "§";

const SHOWN_NAME =
  /^(aria-(label|\w*description|valuetext)|title|placeholder|alt|label|legend|yes|no|text|textContent)$/;
const CODE_NAME = /^(class|className|style|key|rel|font|aria-keyshortcuts)$/;
const CODE_CALL =
  /^console\.|\b(querySelector(All)?|closest|matches|matchMedia|RegExp)$/;

const LETTERS = /\p{L}\p{Ll}|\bOK\b/u;
const CAPITAL_WORD = /^(\p{Lu}[\p{Ll}’'-]+|OK)[.:!?…]*$/u;
const WORD = /(^|\s)[“(]?\p{L}[\p{Ll}’']+[.,:;!?…”)]*(\s|$)/u;
const NOT_WORDS = [
  // The names of keys.
  /^(Enter|Escape|Tab|Backspace|Shift|Control|Alt|Meta)$/,
  // A list of CSS classes, known by a hyphen.
  /^(?=.*[a-z]-[a-z\d§])[a-z\d§ -]+$/,
  // The notation of moves and of positions.
  /^(flip|place|replace|score)( (§|[A-Z]?\d)\S*)+( out)?$/,
  /^(rules|hand|others|scores|board): [^a-z]*$/m,
];

const TAG_OR_TEXT = /(?<tag><(?:"[^"]*"|'[^']*'|[^>])*>)|[^<]+/g;
const ATTRIBUTE_OR_HOLE = /([\w-]+)=("[^"]*"|'[^']*'|[^\s>]+)|§/g;

/** @param {string} text @param {Place} place */
function readsAsWords(text, place) {
  if (place === "code" || text.trim() === PROGRAM_NAME) return false;
  if (place === "shown") return LETTERS.test(text);
  if (NOT_WORDS.some((pattern) => pattern.test(text))) return false;
  return CAPITAL_WORD.test(text) || (/\s/.test(text) && WORD.test(text));
}

/** The place of an attribute's or a property's value. @param {string} name */
function placeNamed(name) {
  if (SHOWN_NAME.test(name)) return "shown";
  return CODE_NAME.test(name) ? "code" : "unknown";
}

/** The place of a node, from its parent's. @param {ts.Node} node
 * @param {Place} outer @returns {Place} */
function placeOf(node, outer) {
  const { parent } = node;
  if (ts.isPropertyAssignment(parent)) {
    if (node === parent.name || outer === "code") return "code";
    return placeNamed(parent.name.text ?? "");
  }
  if (ts.isBinaryExpression(parent)) {
    const operator = parent.operatorToken.getText();
    if (/^([=!]==?|in)$/.test(operator)) return "code";
    if (operator === "=") return placeNamed(parent.left.name?.text ?? "");
    return outer;
  }
  if (ts.isCaseClause(parent) && node === parent.expression) return "code";
  if (ts.isCallOrNewExpression(parent) && node !== parent.expression) {
    if (CODE_CALL.test(parent.expression.getText())) return "code";
  }
  const passesOn =
    ts.isParenthesizedExpression(parent) ||
    ts.isTemplateExpression(parent) ||
    ts.isTemplateSpan(parent) ||
    (ts.isConditionalExpression(parent) && node !== parent.condition);
  return passesOn || outer === "code" ? outer : "unknown";
}

/** The text of a string or a template, if it is one. @param {ts.Node} node */
function textOf(node) {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return undefined;
  const parts = [node.head, ...node.templateSpans.map((span) => span.literal)];
  return parts.map((part) => part.text.replaceAll(HOLE, "")).join(HOLE);
}

/** The text of strings joined by +, or undefined for anything else.
 * @param {ts.Node | undefined} node @returns {string | undefined} */
function writtenOut(node) {
  if (!node || ts.isStringLiteral(node)) return node?.text;
  if (node.operatorToken?.kind !== ts.SyntaxKind.PlusToken) return undefined;
  const sides = [node.left, node.right].map(writtenOut);
  return sides.includes(undefined) ? undefined : sides.join("");
}

/** @param {ts.Node} node */
function isData(node) {
  const isLiteral =
    ts.isArrayLiteralExpression(node) ||
    ts.isObjectLiteralExpression(node) ||
    (textOf(node) ?? writtenOut(node)) !== undefined;
  const before = node.getFullText().slice(0, node.getLeadingTriviaWidth());
  return isLiteral && before.includes(DATA_MARK);
}

/** @param {string} text */
const unmarked = (text) => `not marked: ${text.trim().replace(/\s+/g, " ")}`;

/** Yield each text and attribute's value in markup, with its place and index.
 * @param {string} markup @returns {Generator<[string, Place, number]>} */
function* piecesOf(markup) {
  for (const { 0: piece, index, groups } of markup.matchAll(TAG_OR_TEXT)) {
    if (!groups.tag) {
      yield [piece, "shown", index + piece.search(/\S|$/)];
      continue;
    }
    for (const found of piece.matchAll(ATTRIBUTE_OR_HOLE)) {
      const [, name = "", value = HOLE] = found;
      const text = value.replace(/^["']|["']$/g, "");
      yield [text, placeNamed(name), index + found.index];
    }
  }
}

/** @param {ts.TemplateLiteral} template @param {Report} report */
function checkMarkup(template, report) {
  const markup = textOf(template);
  const spans = template.templateSpans ?? [];
  for (const [text, place, index] of piecesOf(markup)) {
    const before = markup.slice(0, index).split(HOLE);
    const passed = before.length - 1;
    if (readsAsWords(text, place)) {
      const lines = before.at(-1).split("\n").length - 1;
      report(spans[passed - 1]?.literal ?? template, unmarked(text), lines);
    }
    const holes = text.split(HOLE).length - 1;
    for (const span of spans.slice(passed, passed + holes)) {
      check(span.expression, place, report);
    }
  }
}

/** @param {ts.CallExpression} call @param {number} count of its messages
 * @param {Report} report */
function checkCall(call, count, report) {
  const texts = Array.from({ length: count }, (_, index) =>
    writtenOut(call.arguments[index]),
  );
  // A plural's count follows its messages, and they need not show it.
  const implied = count > 1 ? ["count"] : [];
  const values = call.arguments[count + implied.length];
  const properties = values ? values.properties : [];
  if (texts.includes(undefined)) {
    report(call, "the message is not a literal");
  } else if (!properties?.every((property) => property.name?.text)) {
    report(call, "the values are not written out as { name: value }");
  } else {
    const listed = (/** @type {string[]} */ names) =>
      [...new Set([...implied, ...names])].sort().join(", ");
    const wanted = listed(texts.join().match(/(?<=\{)[^{}]*(?=\})/g) ?? []);
    const given = listed(properties.map((property) => property.name.text));
    if (wanted !== given) {
      report(call, `the message has {${wanted}}, but is given {${given}}`);
    }
  }
  for (const { initializer } of properties ?? []) {
    if (initializer) check(initializer, "shown", report);
  }
}

/** @param {ts.Node} node @param {Place} place @param {Report} report */
function check(node, place, report) {
  const count =
    ts.isCallExpression(node) && MESSAGE_COUNTS.get(node.expression.getText());
  if (count) {
    checkCall(node, count, report);
  } else if (node.tag?.getText() === "html") {
    checkMarkup(node.template, report);
  } else if (!isData(node)) {
    const text = textOf(node);
    if (text && readsAsWords(text, place)) report(node, unmarked(text));
    node.forEachChild((child) => check(child, placeOf(child, place), report));
  }
}

/** The page's own modules at a path. @param {string} path */
function modulesAt(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .filter((name) => !name.split(sep).includes("vendor"))
    .map((name) => join(path, name))
    .sort();
}

const paths = process.argv.slice(2);
if (paths.length === 0) {
  console.error("Name the files or folders to check.");
  process.exitCode = 2;
}
for (const path of paths.flatMap(modulesAt)) {
  if (resolve(path).endsWith(WORDS_MODULE)) continue;
  const source = readFileSync(path, "utf8");
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  check(file, "unknown", (node, fault, lines = 0) => {
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    console.log(`${path}:${line + lines + 1}: ${fault}`);
    process.exitCode = 1;
  });
}
