"""The types that the page is checked against are the server's own."""

from tests.support import page_types


def test_the_generated_types_are_not_stale():
    kept = page_types.FILE.read_text(encoding="utf-8")
    assert kept == page_types.generate(), "The API changed: run `make types`."
