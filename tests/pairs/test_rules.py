"""The rules and deals of Pairs."""

import json

import numpy as np
import pytest

from parlour import IllegalMove, pairs
from parlour.pairs.cards import layout
from parlour.pairs.notation import Flip
from tests.support.games import DATA


def course_game(rules, names=("A", "B")):
    """CACF / EBBF / DADE."""
    return pairs.new_game(names, cards=12, rules=rules, seed=1, deal="course")


def test_all_the_course_deals():
    deals = json.loads((DATA / "pairs" / "deals.json").read_text())
    assert len(deals) == 312
    for deal in deals:
        game = pairs.new_game(
            ["A"], deal["cards"], seed=deal["seed"], deal="course"
        )
        assert "".join(card.face for card in game.cards) == "".join(
            deal["rows"]
        )
        assert layout(deal["cards"])[0] == len(deal["rows"])


@pytest.mark.parametrize("deal", ["course", "fair"])
@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.int64])
def test_a_numpy_seed_deals_as_a_plain_one_does(kind, deal):
    games = [pairs.new_game(["A"], seed=s, deal=deal) for s in (7, kind(7))]
    assert games[0] == games[1]


def test_a_pair_scores_and_keeps_the_turn_and_a_miss_passes_it():
    found = course_game("base").play("flip 2 0")
    assert (found.scores, found.turn) == ((1, 0), 0)
    assert found.view(None).cards[:4] == (".", "#", ".", "#")
    missed = found.play("flip 1 3")
    assert (missed.scores, missed.turn) == ((1, 0), 1)


def test_classic_shows_the_first_card_before_the_second():
    view = (
        pairs.new_game(["A", "B"], 4, seed=1, deal="course")
        .play("flip 2")
        .view(0)
    )
    face = view.cards[2]
    assert face in "AB"
    assert view.to_json() == {
        "game": "pairs",
        "rules": "classic",
        "seat": 0,
        "turn": 0,
        "scores": [0, 0],
        "rows": 2,
        "columns": 2,
        "cards": ["#", "#", face, "#"],
        "history": [
            {"seat": 0, "move": "flip 2", "faces": [face], "points": 0}
        ],
    }


def test_a_screen_recalls_only_the_latest_turn():
    game = course_game("classic")
    faces = []
    for card in (0, 1, 3, 4):
        game = game.play(f"flip {card}")
        history = game.view(0, recall=False).history
        faces.append("".join(face for seen in history for face in seen.faces))
    assert faces == ["C", "CA", "F", "FE"]


@pytest.mark.parametrize(
    ("rules", "moves", "code", "cell"),
    [
        ("base", ["flip 0"], "wrong_count", None),
        ("classic", ["flip 0 1"], "wrong_count", None),
        ("base", ["flip 0 12"], "off_board", 12),
        ("classic", ["flip -1"], "off_board", -1),
        ("base", ["flip 3 3"], "same_card", 3),
        ("classic", ["flip 3", "flip 3"], "same_card", 3),
        ("base", ["flip 0 2", "flip 1 2"], "removed", 2),
        ("base", ["turn 0 1"], "bad_notation", None),
    ],
)
def test_refusals(rules, moves, code, cell):
    game = course_game(rules)
    for move in moves[:-1]:
        game = game.play(move)
    with pytest.raises(IllegalMove) as refusal:
        game.play(moves[-1])
    assert (refusal.value.code, refusal.value.cell) == (code, cell)


def test_numpy_integers_are_numbers_too():
    game = pairs.new_game(["A"], cards=np.int64(4), seed=np.int64(1))
    assert json.loads(json.dumps(game.view(np.int64(0)).to_json()))["seat"] == 0


def test_a_tie_has_two_winners():
    game = course_game("base")
    for cards in ("0 2", "1 9", "3 7", "4 5", "4 11", "5 6", "8 10"):
        game = game.play(f"flip {cards}")
    assert (game.is_over, game.winners) == (True, (0, 1))


def test_the_largest_game_lists_its_moves_without_building_them():
    game = pairs.new_game(["A"] * 100, cards=10_000, rules="base", seed=1)
    moves = game.legal_moves()
    assert len(moves) == 10_000 * 9_999 // 2
    assert moves[-1] in moves
    assert Flip((5, 5)) not in moves
    assert [str(moves[n]) for n in (0, 1, 2, -1)] == [
        "flip 0 1", "flip 0 2", "flip 1 2", "flip 9998 9999",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": 7}, "even"),
        ({"cards": 10_002}, "10,000"),
        ({"names": ["A"] * 101}, "1 to 100"),
        ({"names": "AB"}, "list of names"),
        ({"names": ["\x1b[2J"]}, "control"),
        ({"rules": "house"}, "classic or base"),
        ({"deal": "stacked"}, "fair or course"),
        ({"seed": "7"}, "whole number"),
    ],
)
def test_a_bad_set_up_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        pairs.new_game(**{"names": ["A"]} | options)
