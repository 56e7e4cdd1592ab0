"""Installed outside the checkout, from a wheel or from git, both games play."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.console import DATA, EXAMPLE, PATIENCE

ROOT = Path(__file__).parents[2]
CASES = {"pairs": DATA / "pairs", "qwirkle": EXAMPLE.parent}


def call(*command, **options):
    done = subprocess.run(
        command, capture_output=True, timeout=PATIENCE, **options
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def wheel():
    call(
        *(sys.executable, "-m", "hatchling", "build", "--target", "wheel"),
        *("--directory", Path("dist").resolve()),
        cwd=ROOT,
    )
    return next(Path("dist").glob("*.whl"))


def git_url():
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.long
@pytest.mark.parametrize("source", [wheel, git_url])
def test_both_games_play_once_installed(source):
    target = Path("installed").resolve()
    call(
        *(sys.executable, "-m", "pip", "install", "--target", target),
        *("--no-index", "--no-deps", "--no-build-isolation", "--no-compile"),
        *("--no-cache-dir", "--disable-pip-version-check", source()),
    )
    # This comes before the checkout on the path, as the first call shows.
    env = os.environ | {"PYTHONPATH": str(target)}
    where = "import parlour; print(parlour.__file__)"
    assert str(target) in call(sys.executable, "-c", where, env=env).decode()
    shutil.copy(EXAMPLE, ".")
    for game, folder in CASES.items():
        typed = (folder / "example.input").read_bytes()
        shown = call(target / "bin" / game, input=typed, env=env)
        assert shown == (folder / "example.output").read_bytes()
    listing = call(target / "bin" / "parlour", input=b"q\n", env=env)
    assert b"2. Qwirkle" in listing
