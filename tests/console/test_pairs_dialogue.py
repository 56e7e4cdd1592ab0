"""The Pairs dialogue, beyond its transcripts."""

import re
from pathlib import Path

import pytest

from parlour import catalog, pairs
from parlour.console.pairs import board
from parlour.console.pairs.numbers import read_seed
from parlour.core.files import data_folder
from parlour.pairs.deal import COURSE_MODULUS
from tests.support.console import run

# Deals CACF / EBBF / DADE.
START = ["12", "1", "1", "A"]


def kept_game():
    (path,) = data_folder().glob("*/*.json")
    return catalog.read(path)


@pytest.mark.parametrize("digits", [1, 99, 100, 101, 4_301, 100_000])
def test_a_seed_of_any_length_deals_as_its_remainder_does(digits):
    remainder = (pow(10, digits, COURSE_MODULUS) - 1) % COURSE_MODULUS
    run("pairs --autosave", ["40", "9" * digits, "1", "A"])
    expected = pairs.new_game(["A"], 40, "base", remainder, "course")
    assert kept_game().game == expected


@pytest.mark.parametrize("text", ["", "-5", "+5", "5 5", "5x", "٣", "²"])
def test_anything_but_digits_is_seed_0(text):
    assert read_seed(text) == 0


def test_the_fair_deal_is_the_librarys():
    run("pairs --deal fair --rules classic --autosave", ["24", "7", "1", "A"])
    assert kept_game().game == pairs.new_game(["A"], seed=7)


def test_numbers_too_long_for_int_are_refused():
    long = "8" * 5_000
    out, err, _ = run(
        "pairs", [long, "2", "1", long, "1", "A", f"1 1 {long} 1"]
    )
    assert out.count("Invalid card.") == 1
    assert [line[:12] for line in err.splitlines()] == [
        "The limit is",
        "The limit is",
        "That card is",
    ]


def test_control_characters_in_names_are_spelt_out():
    out, _, _ = run("pairs", ["2", "1", "1", "\x1b[2J\0", "1 1 2 1"])
    assert out.endswith("\\x1b[2J\\x00 has won with 1 pairs.\n")


def test_a_hundred_players_over_several_lines():
    names = [f"P{n} Q{n}" for n in range(50)]
    out, _, _ = run("pairs", ["2", "1", "100", *names, "1,1,2,1"])
    assert out.count("List 100 players: ") == 1
    assert out.count("pair(s).") == 100


@pytest.mark.parametrize("cards", [20, 22, 54, 100, 202, 1_406, 10_000])
def test_numbers_stand_over_their_cards(cards):
    game = pairs.new_game(["A"], cards, seed=1)
    hidden, shown = (board.draw(game, up, False) for up in ((), range(cards)))
    assert len({len(line) for line in hidden + shown}) == 1

    def ends(line):
        return [word.end() for word in re.finditer(r"[^ |]+", line)]

    for line in hidden[3:-1] + shown[3:-1]:
        assert ends(line)[1:] == ends(hidden[1])


@pytest.mark.parametrize("rules", ["base", "classic"])
def test_computers_play_and_say_what_they_turned(rules):
    miss = ["1 1 2 1"] if rules == "base" else ["1 1", "2 1"]
    out, err, _ = run(
        f"pairs --rules {rules} --bot hard --bot HARD", [*START, *miss]
    )
    assert "*** Hard 2 has 0 pair(s)." in out
    x, y, row = re.search(
        r"Hard turns \((\d), (\d)\) and \(\d, \d\)\.\n((?:.*\n){7})", out
    ).groups()
    face = row.splitlines()[2 + int(y)].split()[2 + int(x)]
    assert face == ["CACF", "EBBF", "DADE"][int(y) - 1][int(x) - 1]
    assert not err


def test_the_hint_takes_a_pair_that_was_seen():
    out, _, _ = run("pairs --hints", [*START, "1 1 2 1", "3 1 4 1", "hint"])
    assert "The expert would turn (1, 1) and (3, 1).\n" in out


def test_undo_takes_back_a_pair_and_marks_the_game():
    _, err, _ = run(
        "pairs --undo --autosave", [*START, "1 1 3 1", "undo", "undo"]
    )
    assert err == "There is no move to take back.\n"
    assert kept_game().practice
    assert kept_game().game.scores == (0,)


def test_resuming_keeps_a_card_that_is_up_and_the_computer():
    run("pairs --rules classic --bot easy --autosave", [*START, "1 1"])
    out, _, _ = run("pairs --resume", ["2 1"])
    assert "| 1 | C # # # |" in out.split("A: Enter the second card")[0]
    assert "Easy turns" in out


def test_a_deck_s_turned_cards_are_named_and_a_saved_game_keeps_them():
    Path("list.txt").write_text("cat - kissa\ndog -\n", encoding="utf-8")
    typed = ["2", "1", "1", "Ann", "save game.json", "q"]
    _, err, _ = run("pairs --save --deck list.txt", typed)
    assert "Line 2" in err
    Path("list.txt").unlink()
    out, _, status = run("pairs game.json", ["1 1 2 1"])
    assert sorted(re.findall(r"^[AB]: (.*)", out, re.M)) == ["cat", "kissa"]
    assert (status, "Pairs found." in out) == (0, True)


def test_flags_choose_how_a_list_is_read():
    Path("list.txt").write_text("a;b;c\nx;кот;cat\ny;пёс;dog\n", "cp866")
    flags = "--encoding cp866 --separator semicolon --lines 1 --header"
    command = f"pairs --deck list.txt {flags} --columns 3,2 --rows 1-2"
    out, err, _ = run(command, ["2", "1", "1", "Ann", "1 1 2 1"])
    assert sorted(re.findall(r"^[AB]: (.*)", out, re.M)) == ["cat", "кот"]
    assert "choose" not in err
    for alone in ("pairs --rows 2", "pairs --deck sums --rows 2"):
        _, err, status = run(alone, START)
        assert status and "--rows is for a list" in err


def test_a_file_that_is_no_list_stops_the_game_before_it_starts():
    Path("list.pdf").write_text("%PDF-1.4")
    out, err, status = run("pairs --deck list.pdf", START)
    assert (out, status, "is not a list" in err) == ("", 1, True)
