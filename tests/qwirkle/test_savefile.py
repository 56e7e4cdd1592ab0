"""The line save, as this program and as people write it."""

import json
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import BadFile, catalog, load
from parlour.qwirkle import savefile
from tests.support.games import DATA, PUBLIC, needs_public, random_game

CLEAN = (DATA / "qwirkle" / "transcripts" / "example.save").read_text()
LINES = CLEAN.splitlines()
ACCENTED = CLEAN.replace("\nB\n", "\nZo\u00eb\n")


def changed(number, text):
    return "\n".join([*LINES[: number - 1], text, *LINES[number:]]) + "\n"


def read(content):
    return catalog.parse(
        content.encode() if isinstance(content, str) else content
    )


@pytest.mark.parametrize(
    "content",
    [
        ACCENTED.replace("\n", "\r\n"),
        ACCENTED.replace("\n", "\r"),
        ACCENTED.encode("utf-8-sig"),
        ACCENTED.encode("utf-16"),
        b"\xfe\xff" + ACCENTED.encode("utf-16-be"),
        ACCENTED.encode("cp1252"),
        ACCENTED.rstrip(),
        f"\n \n{ACCENTED}\n\n",
        ACCENTED.replace(",", " , ")
        .replace("\n", " \t\n ")
        .replace("@", " @ "),
        ACCENTED.replace(LINES[2], LINES[2] + ",").replace(
            LINES[7], LINES[7] + ", "
        ),
        ACCENTED.replace(LINES[7], LINES[7].lower()).replace("Y5", "y5"),
        ACCENTED.replace(LINES[7], ",".join(LINES[7].split(", ")[::-1])),
        ACCENTED.replace("6,6", "6x6"),
        ACCENTED.replace("6,6", "1, 1"),
        ACCENTED.removesuffix("A\n") + "a\n",
    ],
    ids=range(15),
)
def test_an_ordinary_form_loads_as_the_clean_file_does(content):
    record = read(content)
    assert (savefile.to_text(record.game), record.warnings) == (ACCENTED, ())


@pytest.mark.parametrize(
    "name", ["Player 1", "6,6", "12", "{", '{"a": 1}', "\u674e"]
)
@pytest.mark.parametrize("seat", [0, 2])
def test_a_name_is_any_printable_text(name, seat):
    lines = [*LINES[: 3 * seat], name, "4", "R1", *LINES[3 * seat :]]
    assert read("\n".join(lines)).game.names[seat] == name


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (changed(9, "R1"), "missing"),
        (changed(9, LINES[8] + ",R1"), "1 surplus tile"),
        (changed(3, "Y5"), "short"),
        (changed(8, LINES[7] + ", R1@Z25"), "do not all touch"),
        (CLEAN + "0\n", "after line 10"),
    ],
    ids=range(5),
)
def test_an_odd_game_loads_with_a_warning(tmp_path, content, warning):
    (tmp_path / "odd.save").write_text(content)
    with pytest.warns(UserWarning) as caught:
        assert not load(tmp_path / "odd.save").is_over
    assert any(warning in str(each.message) for each in caught)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (changed(3, "Y5,X9"), 3, "'X9' is not a tile"),
        (changed(8, "R1@A0, B2@A1"), 8, "neither all one colour"),
        (changed(6, LINES[5] + ",R1"), 6, "at most 6"),
        (changed(6, ""), 6, "empty while the bag"),
        (changed(8, "R1@A26"), 8, "A26, that cell is off the board"),
        (changed(8, "R1@A0, R2@A0"), 8, "used twice"),
        (changed(2, "-1"), 2, "whole number"),
        (changed(5, "1.5"), 5, "whole number"),
        (changed(5, "9" * 5000), 5, "15 digits"),
        (changed(10, "C"), 10, "not one of the players"),
        (changed(4, "A"), 4, "cannot both be"),
        (changed(1, "\x1b[2J"), 1, "control character"),
        (changed(7, "big"), 7, "height and width"),
        (changed(7, "C\nmany\nR1\n6,6"), 8, "whole number"),
        ("\n".join(LINES[:9]), 10, "ends before"),
        ("\n\n" + changed(2, "x"), 4, "whole number"),
        ("A\n6\nR1", 4, "ends before"),
        ("Player: A\nScore: 6\nR1,R2\n", 2, "whole number"),
    ],
    ids=range(18),
)
def test_a_refusal_names_the_line_and_the_cause(content, line, cause):
    with pytest.raises(BadFile, match=f"^Line {line} .*{cause}") as caught:
        read(content)
    assert "\x1b" not in str(caught.value)


@pytest.mark.parametrize("content", ["", "Player: A\nScore: 6\n"])
def test_text_with_no_sign_of_a_save_is_called_no_saved_game(content):
    with pytest.raises(BadFile, match=r"^This file is no saved game\."):
        read(content)


@given(st.integers(2, 4), st.integers(), st.integers(1, 120))
def test_loading_gives_the_game_that_was_saved(seats, seed, moves):
    *_, game = islice(random_game("qwirkle", "base", seats, seed), moves)
    loaded = read(savefile.to_text(game))
    assert (loaded.game.position, loaded.game.names) == (
        game.position,
        game.names,
    )
    assert (loaded.game.is_over, loaded.warnings) == (game.is_over, ())


@needs_public
def test_the_saves_of_other_programs():
    index = json.loads((PUBLIC / "saves" / "index.json").read_text())
    assert len(index) == 46
    for name, case in index.items():
        try:
            record = catalog.read(PUBLIC / "saves" / name)
        except BadFile as error:
            outcome = "refused" if str(error).startswith("Line ") else "vague"
        else:
            outcome = "warned" if record.warnings else "clean"
        allowed = {
            "loads": ("clean", "warned"),
            "refused": ("refused",),
            "either": ("warned", "refused"),
        }
        assert outcome in allowed[case["expect"]], name
        if case["expect"] == "loads":
            assert savefile.to_text(record.game) == case["saved_again"], name
            assert record.game.is_over == case["over"], name
