"""Lists as people type, paste and save them."""

import datetime
import io
import json
import tracemalloc
import warnings
import zipfile

import openpyxl
import pytest

from parlour import BadFile, pairs
from parlour.pairs.decks import archive
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.reader import parse
from tests.support.decks import SAMPLES

INDEX = json.loads((SAMPLES / "index.json").read_text(encoding="utf-8"))
PETS = (("cat", "kissa"), ("dog", "koira"))


def read(text, name="", **choices):
    return parse(text.encode(), name, Choices(**choices))


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def zipped(**entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in entries.items():
            packed.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize("name", INDEX)
def test_each_sample_reads_as_its_index_says(name):
    wanted = INDEX[name]
    with warnings.catch_warnings(record=True, action="always") as caught:
        deck = pairs.read_deck(SAMPLES / name)
    assert [list(pair) for pair in deck.pairs] == wanted["pairs"]
    assert deck.title == wanted.get("title", name.partition(".")[0])
    assert [str(each.message).partition(":")[0] for each in caught] == [
        f"Line {line}" for line in wanted.get("warns_of_lines", [])
    ]


@pytest.mark.parametrize(
    "text",
    [
        "cat,kissa;dog,koira",
        "cat=kissa, dog=koira",
        "1. cat - kissa\n2. dog \N{EN DASH} koira",
        "- cat: kissa\n- dog: koira\n",
        "sep=;\ncat;kissa\ndog;koira",
        "\tcat\tkissa\t\n\tdog\tkoira\t\n",
        "No,Term,Definition\n1,cat,kissa\n2,dog,koira",
        "cat = kissa\ndog: koira",
        "No,English,Finnish\n1,cat,kissa\n2,dog,koira",
        "Back,Front\ncat,kissa\ndog,koira",
        "Pets\n\ncat, kissa\ndog, koira",
        "\u202bcat\u200b\tkissa\u200f\ndog\tkoi\xadra",
        "#separator:Pipe\n#guid column:1\nx1|cat|kissa\nx2|dog|koira\n",
    ],
)
def test_a_list_in_another_usual_form_reads_like_a_clean_one(text):
    reading = read(text)
    assert (reading.deck.pairs, reading.notes) == (PETS, [])


def test_one_stray_separator_does_not_decide_for_the_list():
    assert read("cat\nwell, then\ndog").deck.pairs[1] == ("well, then",) * 2
    assert read("a - b; c\nd - e").deck.pairs == (("a", "b; c"), ("d", "e"))
    assert read('6" nail\tnaula\n"hi\thei').deck.pairs[1] == ('"hi', "hei")


@pytest.mark.parametrize(
    ("between", "sum_"),
    [(" - ", "10 - 3"), (": ", "21 : 3"), (" - ", "9 - (2)")],
)
def test_a_sum_among_words_is_split_at_its_equals_sign(between, sum_):
    lines = [between.join(pair) for pair in (*PETS, ("two", "2"))]
    reading = read("\n".join([*lines, f"{sum_} = 7"]))
    assert reading.deck.pairs == (*PETS, ("two", "2"), (sum_, "7"))


def test_a_list_that_reads_two_ways_offers_both():
    either = read("7,49\n8,64")
    assert (either.separator, either.separators) == (
        "none",
        ["comma", "line", "none"],
    )
    squares = (("7", "49"), ("8", "64"))
    assert read("7,49\n8,64", separator="comma").deck.pairs == squares
    assert read("7,49\n8,64", "squares.csv").deck.pairs == squares
    headed = "English\tSuomi\ncat\tkissa\ndog\tkoira"
    assert read(headed, header=True).deck.pairs == PETS
    assert len(read("Front;Back\na;b", header=False).deck.pairs) == 2


def test_all_that_is_left_out_is_named_by_its_line():
    lines = ["cat\tkissa\tkatt", f"{'x' * 81}\ty", "a\x1b[2J\tb", "\tlone"]
    reading = read("\n".join([*lines, "dog\tkoira"]))
    assert reading.deck.pairs == PETS
    words = ["'katt'", "80 characters", r"'a\x1b[2J'", "'lone' has no partner"]
    for line, (note, word) in enumerate(zip(reading.notes, words, strict=True)):
        assert (note.line, word in str(note)) == (line + 1, True)


def test_a_spreadsheet_reads_as_it_is_shown():
    rows = [["Sums"], [], ["Question", "Answer"], ["3+4", 7.0], ["half", 0.5]]
    rows += [["cost", 2.5], ["oops", datetime.datetime(2026, 1, 2)]]
    book = workbook([], rows, [["more", "pairs"]])
    book.worksheets[1]["B5"].number_format = "0%"
    book.worksheets[1]["B6"].number_format = "0.00"
    reading = parse(saved(book))
    assert reading.deck.title == "Sums"
    answers = [answer for _, answer in reading.deck.pairs]
    assert answers == ["7", "50%", "2.50", "2026-01-02"]
    assert [note.line for note in reading.notes] == [1, 7]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"Front,Back\n", "no pairs"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a list"),
        (b"%PDF-1.7\n1 0 obj", "not a list"),
        (zipped(other="text"), "not a list"),
        (saved(workbook(PETS))[:2000], "damaged or cut short"),
        (zipped(**{"xl/workbook.xml": "<"}), "spreadsheet is damaged"),
        (zipped(**{"deck.json": '{"format": "x"}'}), "no deck"),
        (zipped(big=bytes(archive.MAX_EXPANDED_BYTES + 1)), "expands to"),
        (zipped(**dict.fromkeys(map(str, range(2_001)), "")), "2,000 parts"),
        ("".join(f"{n}\n" for n in range(501)).encode(), "500 pairs"),
        (b"a,b," * 200_000, "500 pairs"),
        (b"x" * 1_000_001, "1 MB"),
        (b"x" * 200_000, "far too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_deck_is_refused_with_its_cause(content, words):
    with pytest.raises(BadFile, match=words):
        parse(content)


def test_one_stray_tab_does_not_decide_how_a_list_is_split():
    deck = parse(b"big\tcat,kissa\ndog,koira\nday,dag\n", "a.csv").deck
    assert deck.pairs[:2] == (("big cat", "kissa"), ("dog", "koira"))


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("cat-kissa\ndog -koira", "hyphen"),
        ("cat\nkissa\n\ndog\nkoira", "line"),
    ],
)
def test_a_doubtful_separator_is_offered_and_never_assumed(text, separator):
    assumed = read(text)
    assert (assumed.separator, separator in assumed.separators) == (
        "none",
        True,
    )
    assert read(text, separator=separator).deck.pairs == PETS


def test_a_column_of_notes_is_mentioned_once():
    (note,) = read("cat\tkissa\tnoun\ndog\tkoira\tnoun").notes
    assert "'noun', and more on 1 other line" in str(note)


@pytest.mark.parametrize("start", ["", "#separator:comma\n"])
@pytest.mark.parametrize("empty", ["\n", " \t\n", ",\n", '"",""\n'])
def test_empty_lines_cost_little_and_keep_their_numbers(start, empty):
    count = 20_000
    text = f"{start}cat,kissa\n{empty * count}dog,koira\nlone,\n"
    tracemalloc.start()
    try:
        reading = read(text, "pets.csv")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert reading.deck.pairs == PETS
    assert [note.line for note in reading.notes] == [text.count("\n")]
    assert peak < 150 * count


def test_a_quoted_cell_may_hold_empty_lines():
    reading = read('"big\n\ncat",kissa\n\nlone,\ndog,koira', "pets.csv")
    assert reading.deck.pairs[0] == ("big cat", "kissa")
    assert [note.line for note in reading.notes] == [5]


@pytest.mark.parametrize(
    ("field", "shown"),
    [
        ("<B>big</B><BR/>cat", "big cat"),
        ('<img alt="a > b">cat<!-- <b>old</b> -->', "cat"),
        ("1 < 2 > 0 &amp; &lt;b&gt;", "1 < 2 > 0 & <b>"),
        (f"cat&#{'9' * 5_000};", "cat\N{REPLACEMENT CHARACTER}"),
    ],
    ids=lambda text: text[:20],
)
def test_anki_s_markup_is_taken_out(field, shown):
    assert read(f"#html:true\na\t{field}").deck.pairs == (("a", shown),)


@pytest.mark.parametrize(
    "side", ["<a " * 40_000, "\u0301\u0316" * 60_000], ids=["tags", "accents"]
)
def test_a_very_long_side_is_skipped(side):
    reading = read(f"#html:true\ncat\tkissa\na\t{side}\ndog\tkoira")
    assert reading.deck.pairs == PETS
    assert "80 characters" in str(reading.notes[0])


def padded(part, before, padding, sheets=(PETS,)):
    """Return a workbook with more XML in one of its parts."""
    with zipfile.ZipFile(io.BytesIO(saved(workbook(*sheets)))) as old:
        parts = {name: old.read(name).decode() for name in old.namelist()}
    assert before in parts[part]
    parts[part] = parts[part].replace(before, padding + before)
    return zipped(**parts)


SHEET = "xl/worksheets/sheet1.xml"
SAME_SHEET = (
    '<sheet name="a" sheetId="1" r:id="rId1" xmlns:r="http://schemas.'
    'openxmlformats.org/officeDocument/2006/relationships"/>'
)


@pytest.mark.parametrize(
    ("part", "before", "padding", "times"),
    [
        ("xl/styles.xml", "</cellXfs>", "<xf/>", 700_000),
        ("xl/styles.xml", "</fonts>", "<font/>", 41_000),
        ("xl/styles.xml", "</fonts>", " ", 5_000_000),
        ("xl/workbook.xml", "</sheets>", SAME_SHEET, 500),
        (SHEET, "</row>", "<c/>", 200_000),
    ],
    ids=["styles", "fonts", "bytes", "sheets", "cells"],
)
def test_a_small_workbook_that_holds_too_much_is_refused(
    part, before, padding, times
):
    with pytest.raises(BadFile, match="too many cells, styles or sheets"):
        parse(padded(part, before, padding * times))


def test_a_workbook_cannot_grow_by_entities():
    entity = '<!DOCTYPE worksheet [<!ENTITY a "b">]>'
    with pytest.raises(BadFile, match="damaged"):
        parse(padded(SHEET, "<worksheet", entity))


def test_a_large_sheet_after_the_list_is_no_reason_to_refuse_it():
    rows = "<row><c><v>1</v></c></row>" * 300_000
    second = "xl/worksheets/sheet2.xml"
    content = padded(second, "</sheetData>", rows, [PETS, PETS])
    assert parse(content).deck.pairs == PETS
