"""What stays in sight in a window of 80 by 24."""

import re
from functools import cache
from pathlib import Path

import pytest

from parlour import qwirkle
from parlour.console.context import Extras
from parlour.console.qwirkle import advice, layout
from parlour.console.qwirkle.labels import Labels
from parlour.console.screen import styled
from parlour.qwirkle.bots.option import Option
from tests.support.console import ending, run, stored

COLUMN_NUMBERS = re.compile(r"^ +\d+ +\d+ +\d+", re.MULTILINE)


@cache
def positions(seats=2):
    """Return each position of a game whose board grows to fill the window."""
    names = ["Ann", "Ben", "Cy", "Di"][:seats]
    games, bot = (
        [qwirkle.new_game(names, seed=4)],
        qwirkle.bot("medium", seed=1),
    )
    while not (game := games[-1]).is_over:
        games.append(game.play(bot.choose(game.view(game.turn))))
    return games


def shows_whole_board(text, game):
    """Say whether the column numbers show, and each row with its tiles."""
    board, labels = game.position.board, Labels.of(game)
    for row in {cell.row for cell in board}:
        tiles = [str(board[cell]) for cell in sorted(board) if cell.row == row]
        drawn = rf"^{labels.row(row)} \W+" + r"\W*".join(tiles)
        if not re.search(drawn, text, re.MULTILINE):
            return False
    return bool(COLUMN_NUMBERS.search(text))


def test_no_answer_pushes_the_board_or_its_numbers_away(terminal):
    game = positions()[-4]
    assert len(game.position.board.bounds()[0]) >= 19
    tile = next(iter(game.position.hands[game.turn]))
    term = terminal(f"qwirkle {stored(game)[1]}")
    term.see("Your hand is")
    for line, answer in [
        ("hint", "% to win"),
        ("tiles", "have not seen"),
        (f"hint {tile}", f"{tile} scores"),
        ("plce", "Invalid Input: 'plce'"),
        ("save kept", "successfully saved"),
        ("save no/where", "'no/where'"),
    ]:
        term.press(f"{line}\r")
        assert shows_whole_board(term.see(answer), game), term.text


@pytest.mark.parametrize("flags", ["", "--no-review"])
def test_the_last_moves_stay_in_sight_to_the_end(terminal, flags):
    *_, before, game, over = positions()
    term = terminal(f"qwirkle {stored(before)[1]} {flags}")
    term.see("Your hand is")
    first, last = over.history[-2:]
    term.press(f"{Labels.of(before).spell(first.move)}\r")
    text = term.see(f"{game.names[first.seat]} placed")
    assert shows_whole_board(text, game)
    term.press(f"{Labels.of(game).spell(last.move)}\r")
    if not flags:
        assert shows_whole_board(term.see("Game over", "(y/N)"), over)
        term.press("\r")
    assert term.finish() == 0
    for words in (f"{game.names[last.seat]} placed", "Game over", "record"):
        assert words in term.text


def test_the_last_move_of_pairs_stays_in_sight(terminal):
    term = terminal("pairs --no-review")
    term.start_pairs()
    term.press("1 1 3 1\r2 1 2 3\r4 1 4 2\r1 2 4 3\r2 2 3 2\r1 3 3 3\r")
    assert term.finish() == 0
    assert "| 3 | D . D . |" in term.text
    assert "| 3 | . . . . |" not in term.text


@pytest.mark.parametrize("seats", [2, 4])
def test_a_long_hint_fits_at_every_turn(seats):
    move = "place G5 at C14, G1 at C15, G2 at C16"
    hint = ["The expert's choices:", *[f"12 points  50% to win  {move}"] * 4]
    extras = Extras(fit=True, marks=True)
    for game in positions(seats)[:-1]:
        lines = layout.turn_screen(game, extras, (80, 24), notes=hint)
        assert max(map(len, lines)) <= 80
        text = "\n".join(lines[-23:])
        assert text.count("G2 at C16") == 4
        assert shows_whole_board(text, game), text


def test_help_fits_the_window_and_names_the_cost_of_a_hint(terminal):
    term = terminal(f"qwirkle {stored(positions()[2])[1]}")
    term.see("Your hand is")
    text = term.enter("help", "off the high scores")
    assert "> help\nMake lines" in text
    written = term.raw.decode().partition("Make lines")[2].split("\r\n")
    assert max(map(layout.width, written[:-1])) < 80


def test_wrapping_keeps_phrases_and_counts_columns():
    red = styled("R1", "31")
    assert layout.wrap([f"名名 put {red} at A1, R2 at A2", ""], 20) == [
        f"名名 put {red} at A1,",
        "  R2 at A2",
        "",
    ]


def test_a_hint_gives_each_moves_chance_but_not_when_piped(terminal):
    # Eight behind, so going out for 9 wins, and for 8 draws.
    load = ending(("R3", "G4"), "R1@A0, R2@A1")
    save = Path(load[1])
    save.write_text(save.read_text().replace("B\n5", "B\n8"))
    term = terminal(f"qwirkle {save}")
    term.see("Your hand is")
    text = term.enter("hint", "to win")
    assert "9 points 100% to win  place R3 at A2" in text
    assert "8 points  50% to win  place R3 at B" in text
    assert "%" not in run("qwirkle --hints", [*load, "hint"]).out


def test_the_highest_score_is_not_passed_off_as_the_third_choice():
    game = positions()[6]
    view = game.view(game.turn)
    top = max(view.legal_moves(), key=view.points)
    low = sorted(view.legal_moves(), key=view.points)[:3]

    class Expert:
        def rank(self, view, including):
            moves = [*low[:2], including, low[2]]
            chances = [0.6, 0.5, 0.001, 0.4]
            return [
                Option(move, view.points(move), 0, chance, 0)
                for move, chance in zip(moves, chances, strict=True)
            ]

    lines = advice.best_chances(view, Expert(), Labels.of(game))
    assert re.findall(r"\S+%|highest", "\n".join(lines)) == [
        *("60%", "50%", "40%", "highest", "<1%")
    ]
    assert lines[-1].endswith(Labels.of(game).spell(top))
