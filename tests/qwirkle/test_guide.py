"""The guide that a screen gets offers exactly what the judge accepts."""

import json
from itertools import product

import pytest

from parlour.qwirkle.guide import MOST_LISTED
from parlour.qwirkle.notation import Pass, Place, Replace
from parlour.qwirkle.spec import SPEC
from tests.support.games import DATA, built, random_game

REDS = "R1 R2 R3 R4 R5 R6"


def offered(guide):
    """Return every placement, reading `more` as the HTTP page explains it."""
    found = list(guide["placements"].items())
    for span in guide["more"]:
        for tiles in product(*span["cells"].values()):
            if len(set(tiles)) == len(tiles):
                placed = map("{}@{}".format, tiles, span["cells"])
                found.append((f"place {' '.join(placed)}", span["points"]))
    return sorted(found)


def check(view):
    guide, moves = SPEC.guide(view), view.legal_moves()
    assert offered(guide) == sorted(
        (str(move), view.points(move))
        for move in moves
        if isinstance(move, Place)
    )
    trades = [len(move.tiles) for move in moves if isinstance(move, Replace)]
    assert guide["replace_limit"] == max(trades, default=0)
    assert guide["can_pass"] == (Pass() in moves)
    return guide


@pytest.mark.parametrize("rules", ["base", "official"])
def test_the_guide_agrees_with_the_judge_through_a_game(rules):
    for game in random_game("qwirkle", rules, 2, seed=1):
        for seat in (0, 1, None):
            check(game.view(seat))


def test_a_stuck_player_is_offered_a_pass():
    assert check(built("R1@0:0", "G2", "R2").view(0))["can_pass"]


def test_any_opening_is_listed_in_full():
    guide = check(built("", REDS, "G1", bag="G2").view(0))
    assert (len(guide["placements"]), guide["more"]) == (720, [])


def test_what_a_rich_hand_cannot_list_comes_as_spans():
    guide = check(built("G1@0:0 G2@0:1", REDS, "G1").view(0))
    assert len(guide["placements"]) <= MOST_LISTED
    assert guide["more"]


def test_a_rich_hand_has_a_small_guide_on_any_board():
    lines = (DATA / "qwirkle" / "positions.jsonl").read_text().splitlines()
    for case in map(json.loads, lines):
        guide = SPEC.guide(built(case["board"], REDS, "G1").view(0))
        assert len(json.dumps(guide)) < 150_000
