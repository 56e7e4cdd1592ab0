"""Names that cannot be seen, and names that pass for others."""

import pytest

from parlour.core.names import is_visible, look_alike

CYRILLIC_A, ZERO_WIDTH = "\u0410", "\u200b"


@pytest.mark.parametrize(
    "name", [ZERO_WIDTH, "\u3164", "\u2800", "\ufe0f \u00ad", "\u0301", ""]
)
def test_a_name_that_draws_nothing_is_not_visible(name):
    assert not is_visible(name)


@pytest.mark.parametrize("name", ["Ann", "李", "7", "?", "👩\u200d🚀", "مريم"])
def test_a_name_in_any_script_is_visible(name):
    assert is_visible(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", f"Ann{ZERO_WIDTH}"),
        ("Ann", f"ann {ZERO_WIDTH}"),
        ("Ann", f"{CYRILLIC_A}nn"),
        ("Ann", "\uff21nn"),
        ("Zo\u00eb", "Zoe\u0308"),
        ("Юля", "юля"),
    ],
)
def test_look_alikes(one, other):
    assert look_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"), [("Ann", "Anna"), ("Zoe", "Zoë"), ("李", "王")]
)
def test_names_that_differ(one, other):
    assert not look_alike(one, other)
