"""Messages are worded last, by the rules of the reader's language."""

import pickle

import pytest

from parlour.core.errors import BadInput, IllegalMove
from parlour.core.translation import translations
from parlour.core.words import ENGLISH, Listed, Message, Plural, Sentences
from parlour.storage.errors import StoreError
from tests.support.languages import write_language

TILES = ("{count:,} tile", "{count:,} tiles")
WON = "{names} won by {lead:.1f}."


@pytest.fixture
def polish(tmp_path):
    texts = {
        TILES: ("{count:,} klocek", "{count:,} klocki", "{count:,} klocków"),
        WON: "O {lead:.1f} wygrywają {names}.",
    }
    return write_language(tmp_path, "pl", texts)


def test_a_message_is_english_as_text():
    names = Listed(["Ann", "Bo", "Cy"])
    assert str(Message(WON, names=names, lead=2.25)) == (
        "Ann, Bo and Cy won by 2.2."
    )
    assert [str(Plural(*TILES, count=n)) for n in (0, 1, 1200)] == [
        "0 tiles",
        "1 tile",
        "1,200 tiles",
    ]
    assert str(Listed([1, 2], "or")) == "1 or 2"


def test_plurals_lists_and_numbers_follow_the_language(polish):
    assert [Plural(*TILES, count=n).say(polish) for n in (1, 22, 1205)] == [
        "1 klocek",
        "22 klocki",
        "1\N{NO-BREAK SPACE}205 klocków",
    ]
    won = Message(WON, names=Listed(["Ann", "Bo", "Cy"]), lead=2.5)
    assert won.say(polish) == "O 2,5 wygrywają Ann, Bo i Cy."
    assert Listed(["a", "b"], "or").say(polish) == "a lub b"


def test_a_message_that_the_language_lacks_is_said_in_english(polish):
    assert Message("Line {line}.", line=3).say(polish) == "Line 3."
    assert Plural("{count} go", "{count} goes", count=2).say(polish) == "2 goes"


def test_a_value_that_is_a_message_is_worded_too(polish):
    outer = Message("{place}: {cause}", place=4, cause=Plural(*TILES, count=2))
    assert outer.say(polish) == "4: 2 klocki"


def test_a_user_s_text_is_never_a_template_or_translated(polish):
    for name in ("{lead}", "{0.__class__}", "%s", WON):
        said = Message(WON, names=name, lead=1).say(polish)
        assert said == f"O 1,0 wygrywają {name}."


def test_an_error_makes_a_message_of_its_text_and_values(polish):
    errors = (
        BadInput(WON, names="Ann", lead=2.5),
        IllegalMove("late", WON, (0, 1), names="Ann", lead=2.5),
        StoreError(WON, names="Ann", lead=2.5),
    )
    for error in pickle.loads(pickle.dumps(errors)):
        assert str(error) == "Ann won by 2.5."
        assert error.say(polish) == "O 2,5 wygrywają Ann."


def test_an_error_with_no_values_keeps_its_braces():
    assert str(BadInput("No file is called {a}}.")) == "No file is called {a}}."


def test_an_error_and_a_language_cross_to_another_process_whole(polish):
    message = Plural(*TILES, count=5)
    errors = BadInput(message), IllegalMove("code", message, (1, 2))
    polish, *errors = pickle.loads(pickle.dumps([polish, *errors]))
    assert [str(error) for error in errors] == ["5 tiles"] * 2
    assert [error.say(polish) for error in errors] == ["5 klocków"] * 2
    assert (errors[1].code, errors[1].cell) == ("code", (1, 2))


def test_a_worker_s_copy_of_a_language_is_the_same_key_in_a_cache(polish):
    cache = {ENGLISH: "cat", polish: "kot"}
    copies = pickle.loads(pickle.dumps([ENGLISH, polish]))
    assert [cache.get(copy) for copy in copies] == ["cat", "kot"]
    assert polish != ENGLISH


def test_sentences_in_a_row_are_each_worded(polish):
    both = Sentences(Plural(*TILES, count=2), Message(WON, names="Bo", lead=1))
    assert str(both) == "2 tiles Bo won by 1.0."
    assert both.say(polish) == "2 klocki O 1,0 wygrywają Bo."


@pytest.mark.parametrize(
    "wrong",
    [
        "{imiona} {lead:.1f}",
        "{lead:.1f}",
        "{names:d} {lead:.1f}",
        "{names.__class__} {lead:.1f}",
        "{names} {lead:.1f} {}",
        "{names} {lead:.1f",
    ],
)
def test_a_translation_with_other_values_is_left_out(tmp_path, caplog, wrong):
    texts = {WON: wrong, TILES: ("klocek", wrong, "{count:,}"), "No.": "Nie."}
    polish = write_language(tmp_path, "pl", texts)
    assert Message(WON, names="Bo", lead=1).say(polish).startswith("Bo won by")
    assert Plural(*TILES, count=2).say(polish) == "2 tiles"
    assert Message("No.").say(polish) == "Nie."
    assert WON in caplog.text


def test_a_form_need_not_show_its_count(tmp_path):
    german = write_language(tmp_path, "de", {TILES: ("ein Stein", "Steine")})
    assert Plural(*TILES, count=1).say(german) == "ein Stein"


@pytest.mark.parametrize(
    ("sound", "broken"),
    [
        (b'msgstr "Nie."', b"nonsense"),
        (b'msgstr "Nie."', b'msgstr "\xff"'),
        (b'msgstr "Nie."', b'msgstr[x] "Nie."'),
        (b"charset=utf-8", b"charset=none"),
        (b"nplurals=3", b"nplurals=x"),
        (b"plural=", b"plural=("),
        (b"plural=", b"plural=n%0 + "),
    ],
)
def test_a_broken_file_is_left_out(tmp_path, caplog, sound, broken):
    polish = write_language(tmp_path, "pl", {"No.": "Nie."})
    [path] = tmp_path.rglob("*.po")
    path.write_bytes(path.read_bytes().replace(sound, broken))
    assert Message("No.").say(polish) == "No."
    assert Plural(*TILES, count=2).say(polish) == "2 tiles"
    assert str(path) in caplog.text


def test_a_folder_that_names_no_language_is_left_out(tmp_path, caplog):
    write_language(tmp_path, "pl", {WON: "{names} {lead:.1f}"})
    (tmp_path / "pl").rename(tmp_path / "old copy")
    [language] = translations(tmp_path)
    won = Message(WON, names=Listed("ab"), lead=1)
    assert won.say(language) == "a and b won by 1.0."
    assert "old copy" in caplog.text
