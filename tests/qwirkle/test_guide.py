"""The guide that a screen gets offers exactly what the judge accepts."""

import contextlib
import json
from itertools import combinations, permutations, product

import pytest

from parlour.core.errors import IllegalMove
from parlour.qwirkle.board import Cell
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
    assert bool(guide["openings"]) == (view.to_move and not view.board)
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


@pytest.mark.parametrize(
    ("hand", "rules"),
    [
        ("R1 R2 R3 G1 B1 Y6", "official"),
        ("R1 G2", "official"),
        ("R1 R2", "base"),
    ],
)
def test_the_openings_are_all_that_the_judge_takes_and_their_parts(hand, rules):
    view = built("", hand, "G1", bag="G2", rules=rules).view(0)
    whole, begun = {}, set()
    for way in check(view)["openings"]:
        cells = [Cell(*map(int, key.split(":"))) for key in way["cells"]]
        assert Cell(0, 0) in cells
        for tiles in permutations(way["cells"]["0:0"], len(cells)):
            laid = frozenset(zip(cells, tiles, strict=True))
            begun.add(laid)
            if way["points"]:
                whole[laid] = way["points"]
    assert whole == dict(accepted_openings(view))
    assert begun == {
        frozenset(part)
        for laid in whole
        for part in runs(sorted(laid))
        if Cell(0, 0) in dict(part)
    }


def accepted_openings(view):
    """Try up to three tiles near 0:0, judged where every board has room."""
    near = [Cell(0, n) for n in (-2, -1, 1, 2)]
    near += [Cell(column, row) for row, column in near]
    for others in (c for n in range(3) for c in combinations(near, n)):
        for tiles in permutations(map(str, view.hand), len(others) + 1):
            laid = frozenset(zip((Cell(0, 0), *others), tiles, strict=True))
            placed = (
                f"{t}@{row + 9}:{column + 9}" for (row, column), t in laid
            )
            with contextlib.suppress(IllegalMove):
                yield laid, view.points(f"place {' '.join(placed)}")


def runs(line):
    return [line[a:b] for a, b in combinations(range(len(line) + 1), 2)]


def test_the_guide_says_how_many_tiles_go_out():
    assert check(built("R1@0:0", "R2 R3", "G2").view(0))["out_with"] == 2
    assert check(built("R1@0:0", "R2 R3", "G2").view(1))["out_with"] is None
    with_a_bag = built("R1@0:0", REDS, "G2", bag="G3")
    assert check(with_a_bag.view(0))["out_with"] is None


def test_what_a_rich_hand_cannot_list_comes_as_spans():
    guide = check(built("G1@0:0 G2@0:1", REDS, "G1").view(0))
    assert len(guide["placements"]) <= MOST_LISTED
    assert guide["more"]


def test_a_rich_hand_has_a_small_guide_on_any_board():
    lines = (DATA / "qwirkle" / "positions.jsonl").read_text().splitlines()
    for case in map(json.loads, lines):
        guide = SPEC.guide(built(case["board"], REDS, "G1").view(0))
        assert len(json.dumps(guide)) < 150_000
