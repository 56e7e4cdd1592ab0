"""The page's words are marked, and translators are given each message."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from tests.support.docs import ROOT
from tests.support.languages import SOURCE, page_messages

PAGE = SOURCE / "parlour/web"
# Prints the line and the texts of each call, as a real parser finds them.
PARSE = """
const ts = require("typescript");
const text = (node) =>
  node.left ? text(node.left) + text(node.right) : node.text;
console.log(JSON.stringify(process.argv.slice(1).map((path) => {
  const file = ts.createSourceFile(path, ts.sys.readFile(path), 99, true);
  const calls = [];
  (function visit(node) {
    const name = ts.isCallExpression(node) && node.expression.getText();
    if (name === "t" || name === "tn") {
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      const texts = node.arguments.slice(0, name === "t" ? 1 : 2).map(text);
      calls.push([line + 1, ...texts]);
    }
    node.forEachChild(visit);
  })(file);
  return calls;
})));
"""
AWKWARD = r"""
/** Call t("In a comment"). */
// Or t("In another").
const a = html`<p>It's ${t("After an apostrophe")}</p>
  <a href="https://example.org/*" title="${t("In quotes")}">
    ${a && html`<b>${tn("{count} tile", "{count} tiles", a / 2)}</b>`}
  </a>`;
// Not for translators.
// Translators: A verb,
// on a button.
const b =
  t("Pass {what}", { what: t('A "value"') });
const c = [...t("Spread"), split("Not one"), a.t("Nor this")];
const d = tn(
  // Translators: Inside.
  "One " + // A "remark".
    "line\u2026",
  "Many " + "lines\n",
  2,
);
"""


def node(*arguments):
    return subprocess.run(
        ["node", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8"
    )


@pytest.fixture
def module(tmp_path):
    """Return a function that writes a module, and returns its path."""

    def write(code):
        path = tmp_path / "module.js"
        path.write_text(code, "utf-8")
        return path

    return write


def test_a_message_is_extracted_wherever_it_sits(module):
    assert page_messages(module(AWKWARD)) == [
        (4, "After an apostrophe", []),
        (5, "In quotes", []),
        (6, ("{count} tile", "{count} tiles"), []),
        (12, "Pass {what}", ["Translators: A verb,", "on a button."]),
        (12, 'A "value"', []),
        (13, "Spread", []),
        (14, ("One line…", "Many lines\n"), ["Translators: Inside."]),
    ]


def test_every_call_of_the_page_is_extracted_and_nothing_else(module):
    paths = {*PAGE.rglob("*.js"), module(AWKWARD)}
    paths = sorted(paths - {*PAGE.glob("vendor/*"), PAGE / "ui/words.js"})
    parsed = json.loads(node("--eval", PARSE, *paths).stdout)
    for path, calls in zip(paths, parsed, strict=True):
        extracted = [
            [line, text] if isinstance(text, str) else [line, *text]
            for line, text, _ in page_messages(path)
        ]
        assert extracted == calls, path


def test_make_messages_writes_one_template_for_python_and_the_page(tmp_path):
    for name in ("Makefile", "pyproject.toml", "tools"):
        (tmp_path / name).symlink_to(ROOT / name)
    page = tmp_path / "src/parlour/web"
    (page / "vendor").mkdir(parents=True)
    (page.parent / "a.py").write_text('Message("From Python")')
    (page / "a.js").write_text('// Translators: A note.\ntn("Go", "Goes", 2);')
    (page / "vendor/a.js").write_text('t("Not ours");')
    tools = Path(sys.executable).parent
    command = ["make", "messages", f"BIN={tools}", "--old-file=.venv/.dev"]
    subprocess.run([*command, "VENV=.venv"], cwd=tmp_path, check=True)
    with (tmp_path / "build/parlour.pot").open("rb") as file:
        notes = {m.id: m.auto_comments for m in read_po(file) if m.id}
    assert notes == {
        "From Python": [],
        ("Go", "Goes"): ["Translators: A note."],
    }


FAULTS = {
    "html`<p>it's ${a}</p>`": "not marked: it's §",
    "html`<p>${a && html`<b>won</b>`}</p>`": "not marked: won",
    'html`<p>${a ? "won" : b}</p>`': "not marked: won",
    'html`<a class="b c" aria-label="close" />`': "not marked: close",
    'html`<${Ask} on=${() => a > 1} no=${a ?? "keep"} />`': "not marked: keep",
    'html`<${Pad} done="Done" />`': "not marked: Done",
    'say("Copied")': "not marked: Copied",
    "say(`${a} wins`)": "not marked: § wins",
    'a = { label: "undo" }': "not marked: undo",
    't("Go {where}", { where: "left" })': "not marked: left",
    '/* data */ "Ann" + say("Hello")': "not marked: Hello",
    "t(a)": "the message is not a literal",
    "t(`Go ${a}`)": "the message is not a literal",
    'tn("Go", "Go" + a, 2)': "the message is not a literal",
    't("Go {a}")': "the message has {a}, but is given {}",
    't("Go", { a })': "the message has {}, but is given {a}",
    'tn("A", "{b}", 2)': "the message has {b, count}, but is given {count}",
    't("{a}", values)': "the values are not written out as { name: value }",
    't("{a}", { ...a })': "the values are not written out as { name: value }",
}
SOUND = """
html`<p class="big red ${a ? "on top" : ""}" title=${t("Go")}>${a} · 3</p>`;
html`<path d="M3 8h4l2-3h6" /><${Icon} name="close" /><h1>Parlour</h1>`;
html`<code>${/* data */ "parlour serve"}</code>${a === "won" && t("Won")}`;
t("Pass to " + "{name}", { name });
tn("A tile", "{count} tiles and {more}", a, { more: t("more") });
a = ["ArrowLeft", "Enter", "marked seat-1", `tables/${a}`, "./a.js"];
a = [`place ${a}`, "replace R1", "M7 4h10v6a5 5 0 01-10 0z", ".a .b"];
a = /* data */ ["Segoe UI", "Liberation Sans"];
if (a.key === "Home") a.closest("a, button");
"""


def test_each_fault_is_reported_at_its_line(module):
    path = module(";\n".join(FAULTS))
    done = node("tools/page_words.mjs", path.parent)
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        f"{path}:{line}: {fault}"
        for line, fault in enumerate(FAULTS.values(), 1)
    ]


def test_words_deep_in_a_template_are_reported_at_their_line(module):
    path = module("html`<p>\n${[\n]}\n<b>\n  Hello\n</b></p>`")
    done = node("tools/page_words.mjs", path)
    assert done.stdout == f"{path}:5: not marked: Hello\n"


def test_marked_words_and_data_pass(module):
    done = node("tools/page_words.mjs", module(SOUND))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
