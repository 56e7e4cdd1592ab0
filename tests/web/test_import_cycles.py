"""The check that `make lint` runs finds a cycle among the page's modules."""

import shutil
import subprocess

import pytest

from tests.support.docs import ROOT

SETTINGS = ("package.json", "biome.jsonc", "tools/page_cycles.jsonc")
PAGE = "src/parlour/web"


@pytest.fixture
def check(tmp_path):
    """Return a function that checks a page, given its last module's text."""
    # Biome follows imports only within its project, so the test makes one.
    (tmp_path / "tools").mkdir()
    for name in SETTINGS:
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    folder = tmp_path / PAGE / "app"
    folder.mkdir(parents=True)

    def run(way_back):
        (folder / "main.js").write_text('import "./games.js";')
        (folder / "games.js").write_text('import "./last.js";')
        (folder / "last.js").write_text(way_back)
        command = ["npm", "run", "--silent", "cycles", PAGE]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8"
        )

    return run


@pytest.mark.parametrize(
    "way_back",
    [
        'import { a } from "./main.js";',
        'export * from "../app/main.js";',
        'const open = () => import("./main.js").then(show);',
    ],
)
def test_a_planted_cycle_is_printed(check, way_back):
    done = check(way_back)
    assert done.returncode == 1
    for name in ("main", "games", "last"):
        assert f"which imports {PAGE}/app/{name}.js" in done.stderr


def test_an_import_of_types_makes_no_cycle(check):
    done = check(
        '/** @import { A } from "./main.js" */\n'
        '/** @type {import("./main.js").B} */ export let b;'
    )
    assert done.returncode == 0, done.stderr
    assert "Checked 3 files" in done.stderr
