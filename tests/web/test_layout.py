"""Shared page code knows no game; each game keeps to its own folder."""

import re

import pytest

from parlour import catalog
from parlour.core.files import PAGE_FOLDER
from parlour.qwirkle import rules

LIST_OF_GAMES = PAGE_FOLDER / "app" / "games.js"
GENERATED = PAGE_FOLDER / "net" / "openapi.d.ts"
BLANK_SHEET = "companion/sheet/blank.js"


def shared_files():
    for path in PAGE_FOLDER.rglob("*.*"):
        folder = path.relative_to(PAGE_FOLDER).parts[0]
        if folder not in ("games", "icons", "vendor"):
            yield path


@pytest.mark.parametrize("game", catalog.GAMES)
def test_one_shared_file_names_the_game(game):
    naming = {
        path
        for path in shared_files()
        if re.search(game, path.read_text(encoding="utf-8"), re.IGNORECASE)
    }
    assert naming - {GENERATED} == {LIST_OF_GAMES}


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_game_has_the_files_that_are_found_by_its_name(game):
    present = {path.name for path in (PAGE_FOLDER / "games" / game).iterdir()}
    assert {f"{game}.css", "board.css", "review.js", "review.css"} <= present


@pytest.mark.parametrize(
    ("file", "written"),
    [
        ("words.js", f"const FINISH_BONUS = {rules.FINISH_BONUS};"),
        ("words.js", f"const HAND_SIZE = {rules.HAND_SIZE};"),
        (BLANK_SHEET, f"bonus: {rules.FINISH_BONUS},"),
        (BLANK_SHEET, f"qwirkle_points: {rules.QWIRKLE_POINTS},"),
        (BLANK_SHEET, f"copies: {rules.OFFICIAL.copies},"),
        ("edge.js", f'Map([["{rules.BASE.name}", {rules.BASE.size}]]);'),
    ],
)
def test_the_page_s_few_numbers_are_those_of_the_rules(file, written):
    path = PAGE_FOLDER / "games" / "qwirkle" / file
    assert written in path.read_text(encoding="utf-8")
