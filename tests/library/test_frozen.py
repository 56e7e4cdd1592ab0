"""Files that a release wrote open whole. Never rewrite these samples."""

import io
import json
from itertools import chain

import numpy as np
import pytest
from PIL import Image

from parlour import catalog
from parlour.pairs.decks.choices import Choices
from parlour.qwirkle import savefile
from parlour.qwirkle.engine.evaluation.weights import read_network
from parlour.services.pairs import sent_files
from tests.support.decks import WORDS
from tests.support.games import DATA, tiles

FROZEN = DATA / "frozen"


def stored_record(name):
    stored = json.loads((FROZEN / name).read_bytes())
    # A record that names no first seat means seat 0.
    stored["start"].setdefault("turn", 0)
    return stored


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
    assert catalog.to_json(record) | {"version": 1} == stored_record(name)


def test_a_record_s_hidden_tiles_seats_and_practice_mark():
    record = catalog.read(FROZEN / "record-1-qwirkle.json")
    assert record.game.position.hands[0] == tiles("O1 B6 R6 O4 R3 R6")
    assert (record.bots, record.practice) == ((None, "hard", None), True)


def test_a_line_save():
    record = catalog.read(FROZEN / "line.save")
    assert savefile.to_text(record.game) == (FROZEN / "line.save").read_text()
    assert (record.game.scores, record.warnings) == ((21, 13), ())


def test_a_record_with_a_deck():
    record = catalog.read(FROZEN / "record-1-deck.json")
    looks = {record.game.look_of(card) for card in range(8)}
    assert looks == {"Something red", "punainen", *chain(*WORDS)}
    assert catalog.to_json(record) == stored_record("record-1-deck.json")


def test_a_version_1_deck_with_its_picture():
    content = (FROZEN / "deck-1.zip").read_bytes()
    found, jpegs = sent_files.read_list(content, "", Choices(), player=1)
    assert (found.deck.title, found.deck.languages) == ("Week 3", ("en", "fi"))
    assert [[*map(str, pair)] for pair in found.deck.pairs] == [
        *WORDS,
        ["Something red", "punainen"],
    ]
    (jpeg,) = jpegs.values()
    red, green, _ = Image.open(io.BytesIO(jpeg)).getpixel((2, 2))
    assert red > 200 > green


def test_a_version_2_network():
    stored = np.load(FROZEN / "network-2.npz")
    record = read_network(FROZEN / "network-2.npz").record
    assert stored["version"] == 2
    assert all((record[n] == stored[n]).all() for n in stored if n != "version")
