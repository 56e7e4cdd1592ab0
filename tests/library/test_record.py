"""The record is checked on loading, and says where it is at fault."""

import json
from itertools import islice

import pytest

from parlour import BadFile, catalog
from parlour.core.record import Record
from parlour.core.record_json import to_text
from tests.support.games import random_game


@pytest.fixture
def game():
    return list(islice(random_game("qwirkle", "official", 2, seed=3), 30))[-1]


@pytest.fixture
def data(game):
    return catalog.to_json(Record(game))


def first_exchange(data):
    return next(move for move in data["moves"] if "shuffle" in move)


def test_bots_and_practice_are_kept(game, tmp_path):
    record = Record(game, (None, "hard"), practice=True)
    catalog.write(record, tmp_path / "game.json")
    assert catalog.read(tmp_path / "game.json") == record


def test_recorded_shuffles_decide_and_not_the_key(game, data):
    assert first_exchange(data)
    data["start"]["key"] = "0" * 32
    assert catalog.from_json(data).game.position == game.position


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_saved_by_an_editor_loads(game, data, codec):
    content = f"\n{to_text(data)}".replace("\n", "\r\n").encode(codec)
    assert catalog.parse(content).game == game


def test_a_record_written_by_hand_or_another_language_loads(game, data):
    loose = data | {"version": 1.0, "game": " Qwirkle", "rules": "OFFICIAL"}
    loose["moves"][0]["points"] += 0.0
    assert catalog.from_json(loose).game == game


def test_an_optional_field_may_be_null(game, data):
    mark = {"seat": 0, "reason": "resigned", "after": None, "later": None}
    saved = catalog.from_json(data | {"takeovers": None, "forfeit": mark})
    assert saved == Record(game, forfeits=((0, "resigned", None),))


@pytest.mark.parametrize("heading", ["// my best game", "```json"])
def test_text_before_a_record_is_blamed_on_the_json(data, heading):
    with pytest.raises(BadFile, match="JSON is broken at line 1"):
        catalog.parse(f"{heading}\n{to_text(data)}".encode())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2 record.*upgrade"),
        ({"format": "pgn"}, "no record"),
        ({"game": "chess"}, "no game called 'chess'"),
        ({"rules": "house"}, "no rule set called 'house'"),
        ({"players": [{"name": "A"}]}, "one hand and one score"),
        ({"moves": None}, "'moves' is missing"),
        ({"moves": [{}] * 200_001}, "limit of 200,000 moves"),
        ({"start": []}, "'start' must be an object"),
    ],
)
def test_a_bad_heading_is_named(data, change, cause):
    with pytest.raises(BadFile, match=cause):
        catalog.from_json(data | change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"move": "place R1@90:90"}, ""),
        ({"points": 99}, "not 99"),
        ({"seat": 3}, "not seat 3"),
        ({"shuffle": "R1"}, "shuffle"),
        ({"move": 7}, "must be text"),
    ],
)
def test_a_bad_move_is_named_by_number(data, change, cause):
    data["moves"][11] |= change
    with pytest.raises(BadFile, match=f"^Move 12: .*{cause}"):
        catalog.from_json(data)


def test_a_shuffle_cannot_change_the_tiles(data):
    first_exchange(data)["shuffle"] += " R1"
    with pytest.raises(BadFile, match="shuffle does not hold"):
        catalog.from_json(data)


def test_broken_json_is_named_by_line(data):
    text = json.dumps(data, indent=1)
    with pytest.raises(BadFile, match="cut short"):
        catalog.parse(text[:42].encode())
    with pytest.raises(BadFile, match="line 3"):
        catalog.parse(text.replace('"version":', '"version"').encode())
    with pytest.raises(BadFile, match="too deep"):
        catalog.parse(b'{"a":' + b"[" * 200_000 + b"]" * 200_000 + b"}")
