"""Qwirkle's rules, and the faults that other programs have shipped."""

import json
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import IllegalMove, qwirkle
from parlour.qwirkle.board import Board
from parlour.qwirkle.notation import Place
from parlour.qwirkle.tiles import TILES, largest_sets
from tests.support.games import DATA, built, random_game, tiles

BOTH = pytest.mark.parametrize("rules", ["base", "official"])
REDS = "R1@0:0 R2@0:1"
BLOCK = " ".join(f"{tile}@{tile.colour}:{tile.shape}" for tile in TILES)


def refusal(game, move):
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    return caught.value


def test_the_reference_positions():
    lines = (DATA / "qwirkle" / "positions.jsonl").read_text().splitlines()
    assert len(lines) == 199
    for case in map(json.loads, lines):
        view = built(case["board"], case["hand"], "R1", bag="R1").view(0)
        moves = [m for m in view.legal_moves() if isinstance(m, Place)]
        points = [view.points(move) for move in moves]
        assert (len(set(moves)), max(points, default=0), sum(points)) == (
            case["placements"],
            case["best"],
            case["total"],
        )


@pytest.mark.parametrize(
    ("board", "move", "code"),
    [
        ("R1@0:0 B4@0:2", "place R4@0:1", "mismatch"),
        ("R1@0:0 R2@0:1 R1@0:3", "place R4@0:2", "duplicate"),
    ],
)
def test_a_tile_cannot_join_two_runs_into_an_illegal_line(board, move, code):
    error = refusal(built(board, "R4", "R5", rules="base"), move)
    assert error.code == code


def test_two_qwirkles_at_once_score_24():
    row = " ".join(f"R{n + 1}@0:{n}" for n in range(1, 6))
    column = " ".join(f"{c}1@{n}:0" for n, c in enumerate("OYGBP", 1))
    game = built(f"{row} {column}", "R1 G2", "O2", rules="base")
    assert game.play("place R1@0:0").scores == (24, 0)


@pytest.mark.parametrize("row", [0, 12, 25])
@pytest.mark.parametrize("column", [0, 12, 25])
def test_every_edge_and_corner_can_be_played(row, column):
    inside = f"R1@{row}:{column + (1 if column < 25 else -1)}"
    game = built(inside, "R2 R3", "R4", rules="base")
    assert game.play(f"place R2@{row}:{column}").scores == (2, 0)


@pytest.mark.parametrize("cell", ["-1:0", "0:-1", "26:25", "25:26"])
def test_the_base_board_has_edges(cell):
    game = built("R1@0:0 R1@25:25", "R2", "R4", rules="base")
    assert refusal(game, f"place R2@{cell}").code == "off_board"


@BOTH
def test_playing_one_of_two_equal_tiles_keeps_the_other(rules):
    game = built(REDS, "R3 G1 R3", "R4", bag="B6 B5", rules=rules)
    assert game.play("place R3@0:2").position.hands[0] == tiles("G1 R3 B6")


@pytest.mark.parametrize(
    ("rules", "bag", "hand_after", "bag_after"),
    [
        ("base", "B6", "G1 R3 B6", "R3"),
        ("official", "B6", "G1 R3 B6", "R3"),
        ("base", "", "G1 R3 R3", ""),
        ("base", "B6 B5", "G1 R3 B6", "B5 R3"),
    ],
)
def test_replacing_with_a_nearly_empty_bag(rules, bag, hand_after, bag_after):
    now = (
        built(REDS, "R3 G1 R3", "R4", bag=bag, rules=rules)
        .play("replace R3")
        .position
    )
    assert (now.hands[0], now.bag) == (tiles(hand_after), tiles(bag_after))
    assert now.turn == 1


@BOTH
@pytest.mark.parametrize(("bonus", "score"), [(True, 9), (False, 3)])
def test_the_second_player_goes_out(rules, bonus, score):
    game = built(REDS, "R5", "R3", rules=rules, turn=1, finish_bonus=bonus)
    assert game.view(1).points("place R3@0:2") == score
    over = game.play("place R3@0:2")
    assert (over.scores, over.winners) == ((0, score), (1,))
    assert refusal(over, "place R5@0:3").code == "game_over"


@BOTH
def test_a_dead_board_ends_the_game_with_no_bonus(rules):
    game = built(
        BLOCK.removesuffix("P6@5:5"), "P6 R1", "G2", bag="B3", rules=rules
    )
    over = game.play("place P6@5:5")
    assert (game.is_over, over.is_over, over.scores) == (False, True, (24, 0))


def test_both_ends_of_a_line_in_one_turn():
    game = built(REDS, "R3 R4 G1", "R5")
    assert game.play("place R3@0:-1 R4@0:2").scores == (4, 0)


@pytest.mark.parametrize(
    ("move", "code", "cell"),
    [
        ("place R3@0:2 R4@0:4", "gap", (0, 3)),
        ("place R3@0:2 R4@1:0", "not_one_line", (1, 0)),
        ("place R3@5:5 R4@5:6", "not_touching", (5, 5)),
        ("place R3@0:1", "occupied", (0, 1)),
        ("place R3@0:2 R4@0:2", "occupied", (0, 2)),
        ("place G1@0:2", "mismatch", (0, 2)),
        ("place B6@0:2", "not_in_hand", None),
        ("place R3@0:2 R3@0:3", "not_in_hand", None),
        ("replace R3 R4 G1", "bag_too_small", None),
        ("pass", "cannot_pass", None),
        ("place R7@0:2", "bad_notation", None),
        ("place", "bad_notation", None),
        (None, "bad_notation", None),
    ],
)
def test_official_refusals(move, code, cell):
    error = refusal(built(REDS, "R3 R4 G1", "R5", bag="B1 B2"), move)
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.code, copy.cell, str(copy)) == (code, cell, str(error))


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("place R3@0:2 R4@0:3", "too_many_tiles"),
        ("replace R3 R4", "too_many_tiles"),
        ("pass", "cannot_pass"),
    ],
)
def test_base_refusals(move, code):
    assert refusal(built(REDS, "R3 R4", "R5", rules="base"), move).code == code


def test_the_opening_is_a_largest_set_near_the_middle():
    game = built("", "R1 R2 R2 G1 B6 B5", "R5", bag="Y1")
    assert refusal(game, "place R1@0:0").code == "short_opening"
    assert refusal(game, "replace R1").code == "short_opening"
    assert refusal(game, "place R1@21:0 G1@21:1").code == "off_board"
    assert game.play("place R1@-20:20 G1@-19:20").scores == (2, 0)
    assert len(game.legal_moves()) == 6


def test_the_earliest_seat_with_the_largest_set_opens():
    openers = set()
    for seed in range(40):
        game = qwirkle.new_game(["A", "B", "C"], seed=seed)
        sizes = [len(largest_sets(hand)[0]) for hand in game.position.hands]
        assert game.turn == sizes.index(max(sizes))
        assert qwirkle.new_game(["A", "B"], "base", seed).turn == 0
        openers.add(game.turn)
    assert openers == {0, 1, 2}


def test_only_a_stuck_player_with_an_empty_bag_passes():
    game = built(REDS, "G5", "R5")
    assert [str(move) for move in game.legal_moves()] == ["pass"]
    assert refusal(game.play("pass"), "pass").code == "cannot_pass"


def test_twenty_idle_rounds_end_an_official_game():
    game = built(REDS, "R3", "R4", "R5", bag="R6")
    for _ in range(60):
        assert not game.is_over
        game = game.play(game.legal_moves()[-1])
    assert game.winners == (0, 1, 2)


def test_a_view_shows_an_exchange_as_a_count():
    game = built(REDS, "R3 R4 G1", "R5", bag="B1 B2").play("replace R3 G1")
    data = game.view(1).to_json()
    assert data["history"] == [{"seat": 0, "move": "replace 2", "points": 0}]
    unseen = {code for code, count in data["unseen"].items() if count}
    assert unseen == {"R3", "R4", "G1", "B1", "B2"}


def lines_of(board):
    for row, column in board:
        for down, across in ((0, 1), (1, 0)):
            if (row - down, column - across) not in board:
                line = []
                while (
                    cell := (
                        row + down * len(line),
                        column + across * len(line),
                    )
                ) in board:
                    line.append(board[cell])
                yield line


@given(st.sampled_from(["base", "official"]), st.integers(2, 4), st.integers())
def test_tiles_are_conserved_and_every_line_is_legal(rules, seats, seed):
    for game in random_game("qwirkle", rules, seats, seed):
        now = game.position
        everything = Counter([*now.board.values(), *now.off_board()])
        assert everything == Counter(TILES * game.rule_set.copies)
    # Any line of an earlier board is part of a line of the last one.
    for line in lines_of(game.position.board):
        colours, shapes = map(set, zip(*line, strict=True))
        assert sorted([len(colours), len(shapes)]) == [1, len(line)]


@pytest.mark.parametrize("rules", ["official", "base"])
def test_inherited_edges_equal_those_worked_out_afresh(rules):
    for game in random_game("qwirkle", rules, 2, seed=4):
        board = game.position.board
        assert dict(board.edges()) == dict(Board(board.items()).edges())
