"""Names that cannot be seen, and names that pass for others."""

import pytest

from parlour.core.names import is_visible, look_alike, numbered

CYRILLIC_A, ZERO_WIDTH = "\u0410", "\u200b"
CYRILLIC_I = "\u0406"


@pytest.mark.parametrize(
    "name", [ZERO_WIDTH, "\u3164", "\u2800", "\ufe0f \u00ad", "\u0301", ""]
)
def test_a_name_that_draws_nothing_is_not_visible(name):
    assert not is_visible(name)


@pytest.mark.parametrize(
    "name", ["\ue000", "\uffff", "\ufdd0", "\u2065", "\U000e0080", "\U00050000"]
)
def test_a_code_point_that_will_never_be_a_letter_is_not_visible(name):
    assert not is_visible(name)


@pytest.mark.parametrize("name", ["\U0001fa77", "\U0001fae9", "\U00031350"])
def test_a_character_newer_than_this_python_is_visible(name):
    assert is_visible(name)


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
        ("Ivan", f"{CYRILLIC_I}van"),
        ("ivan", f"{CYRILLIC_I}van"),
        ("Ivan", "\N{GREEK CAPITAL LETTER IOTA}van"),
        ("Ivan", "lvan"),
        ("Tom", "\u0422\u041e\u041c"),
        ("Zo\u00eb", "Zo\N{CYRILLIC SMALL LETTER IO}"),
        ("O'Neil", "O\u2019Neil"),
        # Neither has a twin in ASCII: Cyrillic and Greek, Arabic and Persian.
        ("\u041f\u0430", "\u03a0\u0430"),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc"),
    ],
)
def test_look_alikes(one, other):
    assert look_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", "Anna"),
        ("Zoe", "Zoë"),
        ("李", "王"),
        ("Ian", "Lan"),
        ("Amie", "Arnie"),
        ("Ali", "Ail"),
    ],
)
def test_names_that_differ(one, other):
    assert not look_alike(one, other)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ivan", f"{CYRILLIC_I}van"], ["Ivan", f"{CYRILLIC_I}van 2"]),
        (["Ann", "Ben", "ann", "Ann"], ["Ann", "Ben", "ann 2", "Ann 3"]),
        (["Ann", "Ann", "Ann 2"], ["Ann", "Ann 3", "Ann 2"]),
        (["Maximus", "Maximus"], ["Maximus", "Maxim 2"]),
    ],
)
def test_later_look_alikes_are_numbered_within_the_limit(names, shown):
    assert numbered(names, longest=7) == shown
