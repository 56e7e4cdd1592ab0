"""Lists in spreadsheets."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from parlour import BadFile
from parlour.pairs.decks import xlsx_parts
from parlour.pairs.decks.reader import parse
from tests.support.lists import LISTS, PETS, read, said, saved, workbook, zipped

DAY = datetime.datetime(2026, 1, 2)


def with_cell(value, code):
    book = workbook([*PETS, ["it", value]])
    book.active["B3"].number_format = code
    return read(saved(book))


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (7.0, "General", "7"),
        (0.1 + 0.2, "General", "0.3"),
        (6.674e-11, "General", "6.674E-11"),
        (6.674e-11, "0.000E+00", "6.674E-11"),
        (1.5, "# ??/??", "1 1/2"),
        (0.75, "?/8", "6/8"),
        (0.125, "0.0%", "12.5%"),
        (2.675, "0.00", "2.68"),
        (7, "000", "007"),
        (1234567, "#,##0", "1,234,567"),
        (1234.5, '#,##0.00\\ "€"', "1,234.50 €"),
        (-5, "[$£-809]0.00;[Red]([$£-809]0.00)", "(£5.00)"),
        (5, '0" days"', "5 days"),
        (datetime.time(14, 30), "h:mm AM/PM", "2:30 PM"),
        (datetime.timedelta(hours=36), "[h]:mm", "36:00"),
        (False, "General", "FALSE"),
        ("Hund", '"der "@', "der Hund"),
        ("1/2", "@", "1/2"),
    ],
)
def test_a_cell_reads_as_it_is_shown(value, code, shown):
    reading = with_cell(value, code)
    assert (reading.deck.pairs[2], reading.notes) == (("it", shown), [])


@pytest.mark.parametrize(
    ("value", "code", "shown", "words"),
    [
        (DAY, "d-mmm", "2-Jan", "holds a date"),
        (DAY, "mm-dd-yy", "2026-01-02", "holds a date"),
        (DAY, "dd.mm.yyyy", "02.01.2026", "holds a date"),
        (5, "[DBNum1]General", "5", "format"),
        (1e300, "0.00", "1E+300", "format"),
        ("=1+1", "General", None, "formula has no value"),
        ("#DIV/0!", "General", None, "error '#DIV/0!'"),
    ],
)
def test_a_doubtful_cell_gets_a_note(value, code, shown, words):
    reading = with_cell(value, code)
    assert dict(reading.deck.pairs).get("it") == shown
    assert reading.halves == ([] if shown else [(2, ("it", ""))])
    (note,) = reading.notes
    assert note.line == 3 and words in str(note)


def test_text_past_the_last_column_that_is_read_is_owned_up_to():
    gap = [None] * 64
    reading = read(saved(workbook([*PETS, [*gap, "owl", "pöllö"]])))
    assert reading.deck.pairs == PETS
    assert "right of column BL" in said(reading)
    with pytest.raises(BadFile, match="right of column BL"):
        read(saved(workbook([[*gap, *pair] for pair in PETS])))


@pytest.mark.parametrize(("is_stale", "shown"), [(True, None), (False, "0")])
def test_a_zero_that_stands_in_for_a_result_is_no_card(is_stale, shown):
    book = workbook([*PETS, ["it", 0], ["nought", 0]])
    book.calculation.fullCalcOnLoad = is_stale
    with zipfile.ZipFile(io.BytesIO(saved(book))) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"<v>0<", b"<f>A9</f><v>0<", 1)
    reading = read(zipped(**parts))
    cards = dict(reading.deck.pairs)
    assert (cards.get("it"), cards["nought"]) == (shown, "0")
    assert ("formula has no value" in said(reading)) == is_stale


def test_nothing_that_is_hidden_is_used_or_shown():
    rows = [["cat", "x", "y", "kissa"], ["a", "b", "c", "d"]]
    book = workbook([*rows, ["dog", "x", "y", "koira"]])
    book.active.column_dimensions.group("B", "C", hidden=True)
    book.active.row_dimensions[2].hidden = True
    reading = read(saved(book))
    assert (reading.deck.pairs, reading.columns) == (PETS, [1, 4])
    assert reading.grid[0].cells == ["cat", "", "", "kissa"]
    assert said(reading) == "Left out 1 hidden row."
    with pytest.raises(BadFile, match="Column 2 is hidden"):
        read(saved(book), columns=(1, 2))
    assert reading.hidden_columns == [2, 3]
    content = (LISTS / "hidden-sheet.xlsx").read_bytes()
    hidden = openpyxl.load_workbook(io.BytesIO(content)).sheetnames[0]
    assert hidden not in read(content).sheets
    with pytest.raises(BadFile, match="no sheet called"):
        read(content, sheet=hidden)


def test_the_first_sheet_of_pairs_is_used_and_the_others_are_named():
    titled = [["Pets"], [], ["Question", "Answer"], *PETS]
    content = saved(workbook([], [["Read me"]], titled, [["a", "b"]]))
    reading = read(content)
    assert (reading.deck.title, reading.deck.pairs) == ("Pets", PETS)
    assert reading.sheets == ["Sheet1", "Sheet2", "Sheet3"]
    assert "2 other sheets to choose, such as 'Sheet1' and" in said(reading)
    for choice in ("Sheet3", "4"):
        chosen = read(content, sheet=choice)
        assert (chosen.deck.pairs, chosen.notes) == ((("a", "b"),), [])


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
        ("xl/styles.xml", "</fonts>", "<font/>", 400_000),
        ("xl/styles.xml", "</fonts>", " ", 10_000_000),
        ("xl/workbook.xml", "</sheets>", SAME_SHEET, 500),
        (SHEET, "</row>", "<c/>", 450_000),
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


def test_empty_rows_are_passed_over_unparsed(monkeypatch):
    monkeypatch.setattr(xlsx_parts, "_MOST_TAGS", 20_000)
    empty = '<row r="{0}" s="1"><c r="A{0}" s="1"/><c r="B{0}" s="1"/></row>'
    rows = "".join(map(empty.format, range(3, 50_000)))
    rows += '<row r="50000"><c r="B50000"><v>7</v></c></row>'
    reading = parse(padded(SHEET, "</sheetData>", rows))
    assert (reading.deck.pairs, reading.halves) == (PETS, [(2, ("", "7"))])
    assert reading.last_row == 50_000


def test_shared_texts_are_read_as_excel_writes_them():
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    texts = (
        "<si><t>猫</t><rPh><t>ネコ</t></rPh></si>"
        "<si><r><t>big_x000D_</t></r><r><rPr><b/></rPr><t>cat</t></r></si>"
    )
    cells = '<c t="s"><v>0</v></c><c t="s"><v>1</v></c>'
    cells += '<c t="str"><f>""</f><v></v></c>'
    link = '<Relationship Id="{0}" Type="a/{0}" Target="{0}.xml"/>'
    links = link.format("worksheet") + link.format("sharedStrings")
    sheet = '<sheet name="A" xmlns:r="r" r:id="worksheet"/>'
    parts = {
        "workbook.xml": f"<workbook {main}><sheets>{sheet}</sheets></workbook>",
        "_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "sharedStrings.xml": f"<sst {main}>{texts}</sst>",
        "worksheet.xml": f"<worksheet {main}><row>{cells}</row></worksheet>",
    }
    reading = parse(zipped(**{f"xl/{k}": v for k, v in parts.items()}))
    assert (reading.deck.pairs, reading.notes) == ((("猫", "big cat"),), [])
