"""A release's Python examples run unchanged. Never rewrite these copies.

An example that today's manual still has is run by `test_docs.py` or by
`tests/examples/`, so it is run here only once it has changed there.
"""

import sys

import pytest

from tests.support.docs import ROOT, blocks, run
from tests.support.games import DATA

MANUAL = DATA / "frozen" / "manual-1"
FILES = (
    "README.md",
    "docs/bots.md",
    "docs/environments.md",
    "docs/http.md",
    "docs/library.md",
    "docs/review.md",
    "examples/learn_pairs.py",
    "examples/own_bot.py",
)


def examples(path):
    if not path.exists():
        return []
    if path.suffix == ".py":
        return [path.read_text()]
    return blocks(path, "python")


@pytest.mark.parametrize("name", FILES)
def test_a_released_example_is_still_in_the_manual_or_runs(name, tmp_path):
    released = examples(MANUAL / name)
    assert released
    if not set(released) <= set(examples(ROOT / name)):
        # A page's blocks build on each other, so they all run together.
        script = tmp_path / "example.py"
        script.write_text("\n".join(released))
        run([sys.executable, script], tmp_path)
