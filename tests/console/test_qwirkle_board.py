"""Labels, the drawn board, and how a screen fits a terminal."""

import random
import re
from dataclasses import replace

import pytest

from parlour import qwirkle
from parlour.console import typing_aids
from parlour.console.context import Extras
from parlour.console.qwirkle import commands, layout
from parlour.console.qwirkle.board import Grid
from parlour.console.qwirkle.labels import Labels
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.tiles import TILES

FITTED = Extras(fit=True, marks=True)
NAMES = ["Ann", "Ben", "Medium", "Expert"]


def with_tiles(cells, rules="official"):
    game = qwirkle.new_game(NAMES[:2], rules, seed=1)
    board = Board((Cell(*cell), TILES[0]) for cell in cells)
    return replace(game, position=replace(game.position, board=board))


def games(seats, seed):
    chance, game = (
        random.Random(seed),
        qwirkle.new_game(NAMES[:seats], seed=seed),
    )
    while not game.is_over:
        yield game
        moves = game.legal_moves()
        placements = [move for move in moves if "@" in str(move)]
        game = game.play(chance.choice(placements or moves))


@pytest.mark.parametrize(
    ("cell", "label"),
    [
        ((0, 0), "M12"),
        ((-11, -11), "B1"),
        ((-12, -11), "K1"),
        ((-11, -12), "B10"),
        ((-22, 0), "K12"),
        ((14, 20), "AA32"),
        ((15, 20), "AB32"),
    ],
)
def test_labels_shift_only_at_row_a_or_column_0(cell, label):
    assert Labels.of(with_tiles([cell])).name(cell) == label


def test_base_labels_never_shift():
    assert Labels.of(with_tiles([(0, 0)], "base")).name((0, 0)) == "A0"


def test_every_cell_can_be_named_and_read_back():
    labels = Labels(12, 12)
    for cell in [Cell(n, -n) for n in range(-800, 800)]:
        assert labels.cell(labels.name(cell).lower()) == cell


def test_every_legal_move_can_be_typed():
    for game in games(2, seed=5):
        for move in game.legal_moves()[::5]:
            line = Labels.of(game).spell(move)
            assert commands.read_move(*typing_aids.split(line), game) == move


def test_a_row_of_tiles_steps_over_those_that_are_down():
    game = with_tiles([(0, 0), (0, 1)])
    move = commands.read_move("place", "R3, R4 at M11 right", game)
    assert str(move) == "place R3@0:-1 R4@0:2"


def test_the_margin_stops_at_the_edge_of_a_base_board():
    grid = Grid.of(with_tiles([(0, 25)], "base"), FITTED)
    assert grid.heading() + grid.body() == [
        "   24 25",
        "A |  |R1|",
        "B |  |  |",
    ]


def test_two_letter_rows_keep_the_columns_aligned():
    grid = Grid.of(with_tiles([(13, 0)]), FITTED)
    assert [*grid.heading(), grid.rule(), *grid.body()] == [
        "    11 12 13",
        "   ----------",
        "Y  |  |  |  |",
        "Z  |  |R1|  |",
        "AA |  |  |  |",
    ]


def test_a_board_too_wide_for_the_window_drops_its_bars():
    game = with_tiles([(0, column) for column in range(-5, 25)])
    lines = layout.turn_screen(game, FITTED, (80, 24))
    assert max(map(len, lines)) <= 80
    row = next(n for n, line in enumerate(lines) if "R1R1" in line)
    last = lines[row].rindex("R1")
    assert lines[row - 4][last] + lines[row - 3][last] == "36"


def test_a_board_too_tall_repeats_its_column_numbers():
    game = with_tiles([(row, 0) for row in range(30)])
    lines = layout.turn_screen(game, FITTED, (80, 24))
    assert lines[-1].startswith("    11 12 13")


@pytest.mark.parametrize("seats", [2, 4])
def test_a_whole_game_stays_in_sight_at_80_by_24(seats):
    for game in games(seats, seed=seats):
        lines = layout.turn_screen(game, FITTED, (80, 24))
        seen, board = "\n".join(lines[-23:]), game.position.board
        assert max(map(len, lines)) <= 80
        hand = game.position.hands[game.turn]
        assert ",".join(map(str, hand)) in seen
        assert re.search(r"^ +\d+ +\d+", seen, re.MULTILINE)
        if len(board.bounds()[0]) <= 19:
            tiles = re.findall("[ROYGBP][1-6]", seen)
            assert len(tiles) == len(board) + len(hand)


def test_colour_changes_no_character():
    *_, game = games(2, seed=1)
    plain = layout.turn_screen(game, FITTED, (100, 24))
    coloured = layout.turn_screen(game, replace(FITTED, colour=True), (100, 24))
    assert coloured != plain
    assert [re.sub("\x1b.*?m", "", line) for line in coloured] == plain
