"""Every example in the README and the docs runs, and every link works.

A page's blocks run in order in an empty folder. Commands that would install
Parlour or start this suite again are dry runs.
"""

import re
import shlex
import sys
from importlib import import_module
from itertools import product

import pytest

from parlour import catalog
from parlour.cli import main, typer_commands
from tests.support.docs import ROOT, blocks, run
from tests.support.sweeps import long

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
# Their commands train, review or start servers, as other tests do too.
SLOW_PAGES = [
    ROOT / "docs" / f"{name}.md"
    for name in ("engine", "hosting", "limits", "private", "review", "upkeep")
]
# A server is started on a free loopback port, even for --lan, and stopped
# once it is up.
PRELUDE = f"""
set -e
make() {{ command make --dry-run --directory '{ROOT}' "$@"; }}
pip() {{
  (cd '{ROOT}' && python -m pip "$@" --dry-run --no-deps --no-build-isolation)
}}
parlour() {{
  if [ "$1" != serve ]; then command parlour "$@"; return; fi
  rm -f served
  env parlour "${{@/#--lan/--port=0}}" --port 0 > served &
  until grep -qs http served; do kill -0 $!; sleep 0.1; done
  kill $!
  wait $! || true
}}
"""


def examples():
    for page, language in product(PAGES, ("sh", "python")):
        if blocks(page, language):
            is_slow = language == "sh" and page in SLOW_PAGES
            yield long(page, language) if is_slow else (page, language)


@pytest.mark.parametrize(
    ("page", "language"),
    list(examples()),
    ids=lambda value: getattr(value, "name", value),
)
def test_the_examples_run(page, language, tmp_path):
    script = "\n".join(blocks(page, language))
    if language == "sh":
        run(["bash", "-c", PRELUDE + script], tmp_path)
    else:
        run([sys.executable, "-c", script], tmp_path)


@pytest.mark.parametrize("page", SLOW_PAGES, ids=lambda page: page.name)
def test_the_slow_examples_are_commands_that_parse(page):
    script = "\n".join(blocks(page, "sh")).replace("\\\n", "")
    lines = re.findall(r"^parlour (.*)", script, re.MULTILINE)
    assert lines
    for line in lines:
        name, *arguments = shlex.split(line, comments=True)
        module = import_module(f"parlour.cli.{main.COMMANDS[name][0]}")
        command = typer_commands.command(getattr(module, name))
        command.make_context(name, arguments)


def test_the_sample_files_load():
    page = ROOT / "docs" / "formats.md"
    record, save = blocks(page, "json")[0], blocks(page, "text")[0]
    assert catalog.parse(record.encode()).game.scores == (0, 1)
    assert catalog.parse(save.encode()).game.scores == (8, 6)


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    linked = {ROOT / path for path in re.findall(r"\]\((\S+\.md)\)", readme)}
    assert set(PAGES) - linked == {ROOT / "README.md"}


@pytest.mark.parametrize(
    "name",
    [
        "playing",
        "slow-games",
        "coach",
        "boxed-game",
        "decks",
        "classes",
        "classroom",
    ],
)
def test_each_label_in_bold_is_in_the_product(name):
    sources = [*ROOT.glob("src/**/*.js"), *ROOT.glob("src/**/review/**/*.py")]
    product = _as_read(" ".join(path.read_text() for path in sources))
    page = _as_read((ROOT / "docs" / f"{name}.md").read_text())
    labels = re.findall(r"\*\*(.+?)\*\*", page)
    assert labels
    assert [label for label in labels if label not in product] == []


def _as_read(text):
    return " ".join(
        text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()
    )


@EACH_PAGE
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", t.lower()) for t in titles]
            assert anchor.replace("-", " ") in [
                s.replace("-", " ") for s in slugs
            ]
