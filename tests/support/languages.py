"""A made-up language, which shows whether a sentence was a message."""

import contextlib
import functools
import re
import tomllib
from unittest import mock

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import write_po
from babel.util import pathmatch

from parlour.core import translation
from tests.support.docs import ROOT

# It borrows German's rules for numbers and lists.
CODE = "de"
HEADERS = {"Accept-Language": CODE}
OPEN, CLOSE = "«", "»"
_MAKEFILE = (ROOT / "Makefile").read_text("utf-8").replace("\\\n", "")
_KEYWORDS = parse_keywords(
    re.search("MESSAGE_CALLS =(.*)", _MAKEFILE)[1].split()
)
_CALL = re.compile(rf"\b({'|'.join(_KEYWORDS)})\(".encode())
SOURCE = ROOT / "src"
_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
_IGNORED, _EXTRACTED, _PAGE = _SETTINGS["tool"]["babel"]["mappings"]


def is_english_only(path):
    """Say whether `make messages` passes over a module."""
    name = path.relative_to(SOURCE).as_posix()
    return any(pathmatch(pattern, name) for pattern in _IGNORED["pattern"])


@functools.cache
def marked_texts():
    """Return each message's text, or a plural's two, as Babel finds them."""
    return {
        text
        for path in SOURCE.rglob("*.py")
        # Babel is slow, so it is spared the files that can hold no message.
        if not is_english_only(path) and _CALL.search(path.read_bytes())
        for _, text, _, _ in extract_from_file(
            _EXTRACTED["method"], path, _KEYWORDS
        )
    }


def page_messages(path):
    """Return a page's module's messages, each as a line, text and note."""
    found = extract_from_file(
        _PAGE["method"], path, _KEYWORDS, ["Translators:"]
    )
    return [(line, text, note) for line, text, note, _ in found]


def write_language(locale_folder, code, texts):
    """Write a language's file from its translations, by their English."""
    catalogue = Catalog(locale=code, fuzzy=False)
    for english, translated in texts.items():
        catalogue.add(english, translated)
    path = locale_folder / code / "LC_MESSAGES" / "parlour.po"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_po(file, catalogue)
    return translation.Translation(locale_folder / code)


def write_bracketed(locale_folder):
    """Write, and return, the language that brackets every English message."""

    def bracketed(text):
        if isinstance(text, tuple):
            return tuple(map(bracketed, text))
        return f"{OPEN}{text}{CLOSE}"

    texts = {text: bracketed(text) for text in marked_texts()}
    return write_language(locale_folder, CODE, texts)


@contextlib.contextmanager
def bracketed_in(locale_folder):
    """Have a server in this process speak the made-up language."""
    write_bracketed(locale_folder)
    with mock.patch.object(translation, "LOCALE_FOLDER", locale_folder):
        yield


def use_folder(locale_folder):
    """Return the Python that has a server read its languages from there."""
    return (
        "import pathlib; from parlour.core import translation; "
        f"translation.LOCALE_FOLDER = pathlib.Path({str(locale_folder)!r})"
    )


def is_translated(text):
    """Say whether all of `text` came from messages in the made-up language."""
    inner = re.compile(f"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}")
    outside = text
    while inner.search(outside):
        outside = inner.sub("", outside)
    return bool(text) and not outside.strip()
