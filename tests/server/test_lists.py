"""Choosing how the server reads a list."""

import pytest

from tests.support.decks import as_player
from tests.support.lists import LISTS, PETS, saved, workbook


@pytest.fixture
def send(server):
    token = server.player("Teacher")
    return lambda query, content: as_player(
        server, token, f"lists?{query}", content=content
    )


def test_the_answer_has_the_grid_the_choices_and_the_halves(send):
    rows = [["No", "Word", "Meaning"], [7, "cat", "kissa"], [8, "ant"]]
    content = saved(workbook(PETS, [*rows, [9, "x" * 99, "y"], [10, "a", "b"]]))
    query = "sheet=Sheet1&columns=3,2&rows=2-4&preview=true"
    reading = send(query, content).json()
    assert reading["pairs"] == [["kissa", "cat"]]
    assert reading["halves"] == [{"place": 1, "sides": ["", "ant"]}]
    assert [note[:7] for note in reading["notes"]] == ["Line 4:"]
    assert [row["number"] for row in reading["grid"] if row["used"]] == [2, 3]
    assert reading["grid"][3]["cells"] == ["9", "x" * 40 + "…", "y"]
    wanted = {"sheet": "Sheet1", "sheets": ["Sheet", "Sheet1"], "header": True}
    wanted |= {"columns": [3, 2], "column_count": 3, "last_row": 5}
    assert {name: reading[name] for name in wanted} == wanted


def test_each_encoding_that_is_offered_can_be_chosen(send):
    content = (LISTS / "cyrillic.csv").read_bytes()
    reading = send("", content).json()
    labels = {each["name"]: each["label"] for each in reading["encodings"]}
    assert labels[reading["encoding"]] == "Cyrillic (Windows-1251)"
    for name in labels:
        chosen = send(f"encoding={name}&preview=true", content)
        assert chosen.json()["encoding"] == name


def test_only_a_preview_answers_a_list_that_is_no_deck(send):
    content = (LISTS / "anki-cloze.txt").read_bytes()
    refused, shown = send("", content), send("preview=true", content).json()
    assert refused.status_code == 422
    assert (shown["problem"], shown["pairs"]) == (refused.json()["error"], [])
    assert len(shown["grid"]) == 2


@pytest.mark.parametrize(
    "query", ["columns=a", "rows=0", "lines=10", "encoding=%00", "separator="]
)
def test_a_bad_choice_is_refused(send, query):
    assert send(f"{query}&preview=true", b"cat\tkissa").status_code == 422
