"""Both dialogues, byte for byte. A new case is only new files.

NAME.input is typed, and standard output must equal NAME.output. The other
NAME.* files are in the working folder. If they exist, NAME.flags holds the
flags, NAME.errors is standard error, and NAME.expsave is what the game must
write to out.save.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.console import DATA, run, spawn

FOLDERS = {"pairs": DATA / "pairs", "qwirkle": DATA / "qwirkle" / "transcripts"}
CASES = [
    pytest.param(game, path, id=f"{game}-{path.stem}")
    for game, folder in FOLDERS.items()
    for path in sorted(folder.glob("*.input"))
]
PUBLIC = Path(__file__).parents[3] / "shared" / "public" / "games"


@pytest.mark.parametrize(("game", "case"), CASES)
def test_transcript(game, case):
    files = {
        path.suffix: Path(shutil.copy(path, ".")).read_bytes()
        for path in case.parent.glob(f"{case.stem}.*")
    }
    command = f"{game} {files.get('.flags', b'').decode()}"
    out, err, status = run(command, files[".input"].decode())
    assert (out, status) == (files[".output"].decode(), 0)
    if ".errors" in files:
        assert err == files[".errors"].decode()
    if ".expsave" in files:
        assert Path("out.save").read_bytes() == files[".expsave"]
    assert not Path("data").exists()


@pytest.mark.parametrize("game", FOLDERS)
def test_the_examples_through_real_pipes(game):
    shutil.copy(FOLDERS["qwirkle"] / "example.save", ".")
    done = spawn(game, (FOLDERS[game] / "example.input").read_bytes())
    assert done.stdout == (FOLDERS[game] / "example.output").read_bytes()
    assert done.returncode == 0


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="../shared/public is absent")
@pytest.mark.parametrize("number", [f"{n:02}" for n in range(1, 13)])
def test_other_programs_games_end_on_their_authors_scores(number):
    case = json.loads((PUBLIC / "index.json").read_text())[number]
    commands = (PUBLIC / f"{number}.commands").read_text()
    out, _, _ = run(
        " ".join(["qwirkle", *case["flags"]]),
        f"2\n{PUBLIC / number}.save\n{commands}",
    )
    scores = re.findall(r"^Score for .*: (\d+)$", out, re.MULTILINE)
    assert [int(score) for score in scores[-2:]] == case["final_scores"]
    assert ("Game over" in out) == case["over"]
