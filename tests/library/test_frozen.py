"""Files that a release wrote open whole. Never rewrite these samples."""

import json

import pytest

from parlour import catalog
from parlour.qwirkle import savefile
from tests.support.games import DATA, tiles

FROZEN = DATA / "frozen"


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("record-1-qwirkle.json", (18, 23, 21)),
        ("record-1-qwirkle-base.json", (21, 13)),
        ("record-1-pairs.json", (1, 0)),
    ],
)
def test_a_version_1_record(name, scores):
    record = catalog.read(FROZEN / name)
    assert record.game.scores == scores
    stored = json.loads((FROZEN / name).read_text())
    assert catalog.to_json(record) | {"version": 1} == stored


def test_a_record_s_hidden_tiles_seats_and_practice_mark():
    record = catalog.read(FROZEN / "record-1-qwirkle.json")
    assert record.game.position.hands[0] == tiles("O1 B6 R6 O4 R3 R6")
    assert (record.bots, record.practice) == ((None, "hard", None), True)


def test_a_line_save():
    record = catalog.read(FROZEN / "line.save")
    assert savefile.to_text(record.game) == (FROZEN / "line.save").read_text()
    assert (record.game.scores, record.warnings) == ((21, 13), ())
