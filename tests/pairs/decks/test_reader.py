"""Lists as people type, paste and save them."""

import json
import re
import tracemalloc
import warnings

import pytest

from parlour import BadFile, pairs
from parlour.core.errors import BadInput
from parlour.pairs.decks import archive
from parlour.pairs.decks.choices import Choices, parse_rows
from parlour.pairs.decks.deck import MAX_PAIRS, Deck
from parlour.pairs.decks.grid import MAX_ROWS
from parlour.pairs.decks.reader import MAX_TEXT_BYTES, parse, preview
from parlour.services.pairs.decks import as_csv
from tests.support.decks import SAMPLES
from tests.support.lists import LISTS, PETS, read, said, saved, workbook, zipped

INDEX = {
    folder / name: wanted
    for folder in (SAMPLES, LISTS)
    for name, wanted in json.loads((folder / "index.json").read_bytes()).items()
}
# These may say what is wrong in place of giving their pairs.
ONLY_NAMED = (
    "anki-cloze.txt",
    "anki-picture-front.txt",
    "mixed-encoding.csv",
    "xml.xml",
)


def read_deck(path, **choices):
    """Return a deck, and the warnings that came with it."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        deck = pairs.read_deck(path, **choices)
    return deck, "\n".join(str(each.message) for each in caught)


@pytest.mark.parametrize(
    "path",
    [path for path in INDEX if path.name not in ONLY_NAMED],
    ids=lambda path: path.name,
)
def test_each_sample_reads_as_its_index_says(path):
    wanted, (deck, warned) = INDEX[path], read_deck(path)
    if "count" in wanted:
        assert len(deck.pairs) == wanted["count"]
    else:
        assert [list(pair) for pair in deck.pairs] == wanted["pairs"]
    if path.parent == SAMPLES:
        assert deck.title == wanted.get("title", path.stem)
    lines = re.findall(r"^Line (\d+):", warned, re.MULTILINE)
    assert list(map(int, lines)) == wanted.get("warns_of_lines", [])


@pytest.mark.parametrize("name", ONLY_NAMED)
def test_each_other_sample_is_named_for_what_it_is(name):
    try:
        _, words = read_deck(LISTS / name)
    except BadFile as error:
        words = str(error)
    assert INDEX[LISTS / name]["or_says"] in words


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
    lines = ["# Pets", f"{'x' * 81}\ty", "a\x1b[2J\tb", "\tlone"]
    reading = read("\n".join(["cat\tkissa", *lines, "dog\tkoira"]))
    assert reading.deck.pairs == PETS
    words = ["'Pets'", "80 characters", r"'a\x1b[2J'", "'lone' has no partner"]
    for line, (note, word) in enumerate(zip(reading.notes, words, strict=True)):
        assert (note.line, word in str(note)) == (line + 2, True)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"Front,Back\n", "no pairs"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a list"),
        (b"%PDF-1.7\n1 0 obj", "a PDF document. This file is not a list"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "older Excel"),
        (zipped(**{"word/document.xml": ""}), "Word document"),
        (zipped(**{"content.xml": ""}), "OpenDocument"),
        (b"<deck>\n<card><f>a</f><b>b</b></card>\n</deck>\n", "XML"),
        (b"<!DOCTYPE html>\n<table><tr><td>a<td>b</table>", "web page"),
        ('<?xml version="1.0"?>\n<a/>'.encode("utf-16"), "XML"),
        (b'[\n{"word": "cat",\n', "JSON, but it is damaged"),
        (b'{"format": "parlour-record", "moves": [[1, 2]]}', "not a list"),
        (zipped(**{"collection.anki2": "junk" * 99}), "Anki package"),
        (zipped(other="text"), "not a list"),
        (saved(workbook(PETS))[:2000], "damaged or cut short"),
        (zipped(**{"xl/workbook.xml": "<"}), "spreadsheet is damaged"),
        (zipped(**{"deck.json": '{"format": "x"}'}), "no deck"),
        (
            zipped(
                **{"deck.json": "{}", "a": bytes(archive.MAX_EXPANDED_BYTES)}
            ),
            "expands to",
        ),
        (zipped(**dict.fromkeys(map(str, range(2_001)), "")), "2,000 parts"),
        ("".join(f"{n}\n" for n in range(10_001)).encode(), "10,000 pairs"),
        (b"a,b," * 30_000, "50,000 rows"),
        (b"x" * (MAX_TEXT_BYTES + 1), "10 MB"),
        (b"x" * 200_000, "limit of 80 characters"),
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
        ("cat-kissa\ndog-koira", "hyphen"),
        ("cat kissa\ndog koira", "space"),
        ("cat/kissa\ndog/koira", "slash"),
        ("cat\nkissa\ndog\nkoira", "line"),
    ],
)
def test_a_doubtful_separator_is_offered_and_never_assumed(text, separator):
    assumed = read(text)
    assert (assumed.separator, separator in assumed.separators) == (
        "none",
        True,
    )
    assert "both cards" in said(assumed)
    assert read(text, separator=separator).deck.pairs == PETS


def test_a_column_of_notes_is_mentioned_once():
    (note,) = read("cat\tkissa\tnoun\ndog\tkoira\tnoun").notes
    assert "1 other column to choose: 3 ('noun')" in str(note)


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


def test_an_anki_note_that_no_card_can_show_is_named_with_no_settings_too():
    notes = [
        "cat\tkissa",
        '<img src="a.jpg">\tlintu',
        "[sound:b.mp3]\thevonen",
        "Bees make {{c1::honey}}.\tMore",
        "dog\tkoira[sound:c.mp3]",
    ]
    reading = read("\n".join(notes))
    assert reading.deck.pairs == PETS
    assert reading.halves == [(1, ("", "lintu")), (1, ("", "hevonen"))]
    kinds = ["picture", "sound", "cloze"]
    for note, kind in zip(reading.notes, kinds, strict=True):
        assert kind in str(note)
    with pytest.raises(BadFile, match="picture"):
        read('<img src="a.jpg">\tlintu\n<img src="b.jpg">\tkala')


def test_an_anki_package_of_the_newest_kind_is_not_read_as_its_stand_in():
    old = archive.read_entry(
        (LISTS / "apkg.apkg").read_bytes(), "collection.anki2"
    )
    package = zipped(**{"collection.anki2": old, "collection.anki21b": ""})
    with pytest.raises(BadFile, match=r"Anki package.*Notes in Plain Text"):
        parse(package)


def test_a_damaged_anki_package_is_named():
    package = (LISTS / "apkg.apkg").read_bytes()
    notes = archive.read_entry(package, "collection.anki2")
    damaged = notes.replace(b"not null", b"not nul\xdd")
    with pytest.raises(BadFile, match="Anki package"):
        parse(zipped(**{"collection.anki2": damaged}))


def test_half_a_pair_keeps_its_place():
    reading = read("ant\t\ncat\tkissa\n\tlintu\nfox\ndog\tkoira\nowl\t")
    assert reading.deck.pairs == PETS
    assert reading.halves == [
        (0, ("ant", "")),
        (1, ("", "lintu")),
        (1, ("fox", "")),
        (2, ("owl", "")),
    ]


def test_a_list_whose_second_column_is_yet_to_be_filled_is_all_halves():
    reading = preview(b"German,English\nHund,\nHaus,\n", "a.csv", Choices())
    assert reading.halves == [(0, ("Hund", "")), (0, ("Haus", ""))]
    assert "'Hund' has no partner" in str(reading.problem)


def test_the_library_takes_every_choice(tmp_path):
    path = tmp_path / "list.txt"
    lines = ["a", "b", "c", "1", "кот", "cat", "2", "пёс", "dog", "3", "x", "y"]
    path.write_text("\n".join(lines), "koi8-r")
    chosen = {"encoding": "KOI8_R", "lines": 3, "header": True}
    deck, warned = read_deck(path, columns=(3, 2), rows=range(1, 8), **chosen)
    assert (deck.pairs, warned) == ((("cat", "кот"), ("dog", "пёс")), "")
    deck, warned = read_deck(path, columns="2", rows="7-", **chosen)
    assert deck.pairs == (("пёс", "пёс"), ("x", "x"))
    assert "both cards" in warned


@pytest.mark.parametrize(
    ("given", "runs"),
    [
        ("1-10,000", [(1, 10_000)]),
        ("1,500-2,500", [(1500, 2500)]),
        ("1-10,050", [(1, 10_050)]),
        ("1-10, 500", [(1, 10), (500, 500)]),
        ("1-50,101-150", [(1, 50), (101, 150)]),
        ("1 to 6; 9", [(1, 6), (9, 9)]),
        ([10, 500], [(10, 10), (500, 500)]),
    ],
)
def test_rows_are_chosen_as_people_write_them(given, runs):
    assert [(run[0], run[-1]) for run in parse_rows(given)] == runs


@pytest.mark.parametrize("sign", [" \u2013 ", " - ", " = ", " -> "])
@pytest.mark.parametrize("tabbed", [1, 2, 4])
def test_a_list_may_mix_tabs_with_a_typed_separator(sign, tabbed):
    spanish = ["el perro", "el gato", "la casa", "el pan", "el ratón"]
    english = ["dog", "cat", "house", "bread", "mouse"]
    wanted = tuple(zip(spanish, english, strict=True))
    signs = [sign] * (len(wanted) - tabbed) + ["\t"] * tabbed
    text = "\n".join(map(str.join, signs, wanted))
    assert read(text).deck.pairs == wanted


def test_a_heading_among_tabbed_lines_is_not_split_at_its_dash():
    reading = read("cat\tkissa\ndog\tkoira\nWeek 2 - Birds\nowl\tpöllö")
    assert reading.deck.pairs == (*PETS, ("owl", "pöllö"))
    assert "Skipped the heading" in said(reading)


def test_chosen_rows_put_lines_back_in_step():
    reading = read("Pets\ncat\nkissa\ndog\nkoira", lines=2, rows="2-")
    assert reading.deck.pairs == PETS


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"columns": "0,1"}, "no choice of columns"),
        ({"columns": [1, 2, 3]}, "no choice of columns"),
        ({"columns": (1, 7)}, "no column 7"),
        ({"rows": "5-2"}, "no choice of rows"),
        ({"rows": "1-10,500"}, "can be read in two ways"),
        ({"rows": []}, "no choice of rows"),
        ({"rows": "90-"}, "ends at row 3"),
        ({"lines": 0}, "from 1 to 9"),
        ({"separator": "tabs"}, "no separator called 'tabs'"),
        ({"encoding": "klingon"}, "no encoding called 'klingon'"),
        ({"encoding": "hex"}, "no encoding called 'hex'"),
        ({"encoding": "punycode"}, "no encoding called"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(choice, words):
    with pytest.raises(BadInput, match=words):
        pairs.read_deck(SAMPLES / "tabs.txt", **choice)


@pytest.mark.parametrize(
    ("encoding", "words", "name"),
    [
        ("cp1253", "γάτα σκύλος σπίτι βιβλίο νερό", "Greek"),
        (
            "cp1254",
            "k\u0131rm\u0131z\u0131 ağaç çiçek güneş öğretmen",
            "Turkish",
        ),
        ("mac-roman", "Käse Löffel Tür Straße Mädchen", "Mac"),
        ("shift_jis", "猫 いぬ 学校 パン 食べる", "Japanese"),
        ("gbk", "房子 学校 面包 牛奶 太阳", "Simplified"),
        ("big5", "房子 學校 麵包 牛奶 太陽", "Traditional"),
        ("euc-kr", "고양이 학교 우유 태양 나무", "Korean"),
        ("utf-16", "yö päivä käsi", "UTF-16"),
        ("utf-16-le", "night summer winter", "UTF-16"),
    ],
)
def test_another_encoding_is_read_and_named(encoding, words, name):
    wanted = tuple(zip(words.split(), "abcdef", strict=False))
    text = "".join(f"{word};{letter}\r\n" for word, letter in wanted)
    reading = read(text.encode(encoding))
    assert reading.deck.pairs == wanted
    assert "not UTF-8" in said(reading) and name in said(reading)
    assert read(text.encode(encoding), encoding=reading.encoding).notes == []


def test_one_letter_at_the_end_of_a_long_file_decides_its_encoding():
    text = "cat\tkissa\n" + "\n" * 300_000 + "cheese\tKäse\n"
    assert read(text.encode("cp1252")).deck.pairs[1] == ("cheese", "Käse")


def test_letters_that_a_chosen_encoding_lacks_are_owned_up_to():
    content = (LISTS / "mixed-encoding.csv").read_bytes()
    reading = read(content, encoding="utf-8")
    assert reading.deck.pairs[0] == ("Käse", "cheese")
    assert "first on line 3" in said(reading)


def test_a_list_past_the_limit_is_used_by_choosing_rows():
    text = "".join(f"w{n}\tt{n}\n" for n in range(1, MAX_ROWS + 100))
    refused = preview(text.encode(), "", Choices())
    assert "10,000 pairs. Choose fewer rows" in str(refused.problem)
    assert (refused.deck.pairs, len(refused.grid)) == ((), 50)
    assert refused.last_row == MAX_ROWS + 99
    assert len(read(text, rows=f"1-{MAX_PAIRS}").deck.pairs) == MAX_PAIRS
    far = read(text, rows=f"{MAX_ROWS + 98}-")
    assert [first for first, _ in far.deck.pairs] == ["w50098", "w50099"]
    assert [row.number for row in far.grid if row.is_used] == [50098, 50099]


def test_a_long_list_has_few_notes_and_a_rare_one_is_among_them():
    lines = [f"w{n}\tt{n}\nw{n}\tt{n}\nlone{n}\t" for n in range(500)]
    reading = read("\n".join([*lines, f"{'x' * 81}\ty"]))
    assert (len(reading.notes), len(reading.halves)) == (23, 500)
    assert said(reading).count("490 more lines are like line") == 2
    assert "Line 1501: " in said(reading)


AWKWARD = (
    ("=1+1", "-5"),
    ("'007", "007"),
    ("# of legs", "1/2"),
    ("1. Mai", "well, then"),
    ('"', "a;b"),
    ("a - b", "x = y"),
    ("Week 3", "[sound]"),
    ("<b>", "**"),
    ("7", "49"),
    ("// not", "a|b"),
)


@pytest.mark.parametrize("name", ["deck.csv", ""])
def test_a_deck_s_own_csv_reads_back(name):
    sayings = (('"Veni"', "Caesar"), ("'Eureka'", "Archimedes"))
    for wanted in (AWKWARD, sayings, *((pair,) for pair in AWKWARD)):
        reading = read(as_csv(Deck("Title", wanted)), name)
        assert (reading.deck.pairs, reading.notes) == (wanted, [])
