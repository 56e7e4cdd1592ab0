"""CSV for spreadsheets: text stays text, and numbers stay numbers."""

import csv
import datetime
import io

import pytest

from parlour.core.csv_text import csv_bytes, unguarded

FORMULAS = ["=1+1", "+1", "-ing", "@home", " =A1", "\t1", "\uff1dA1", "'=x"]
FIGURES = ["007", "1/2", "1.50", "3-4", "1e5", "12:30", "(5)", "1" * 12]
PLAIN = ["'tis", "'90", "42", "0", "2 + 2", "a, b", 'a "b"', "a\nb", "yö", "."]


def written(text):
    content = csv_bytes([[text]]).decode("utf-8-sig")
    ((cell,),) = csv.reader(io.StringIO(content, newline=""))
    return cell


def test_a_file_has_a_byte_order_mark_commas_and_bare_numbers():
    rows = [["Åsa", -3, 0.5, None, datetime.date(2026, 9, 1)], ["a, b"]]
    wanted = '\ufeffÅsa,-3,0.5,,2026-09-01\r\n"a, b"\r\n'
    assert csv_bytes(rows) == wanted.encode()


@pytest.mark.parametrize("text", FORMULAS + FIGURES)
def test_text_that_would_be_run_or_changed_gets_an_apostrophe(text):
    assert written(text) == f"'{text}"
    assert unguarded(written(text)) == text


@pytest.mark.parametrize("text", PLAIN)
def test_other_text_is_written_as_it_is(text):
    assert written(text) == unguarded(text) == text
