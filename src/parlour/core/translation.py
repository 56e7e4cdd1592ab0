"""The languages besides English, each read from its own gettext file.

Babel is imported late, since a reader of English never needs it.
"""

import functools
import gettext
import io
import logging
import string
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.core.words import ENGLISH, Conjunction, Language

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Message as Entry

LOCALE_FOLDER = Path(__file__).parents[1] / "locale"
_FILE = "LC_MESSAGES/parlour.po"
_log = logging.getLogger(__name__)


class Translation(Language):
    """One language. What its file lacks, or has wrong, is said in English."""

    def __init__(self, folder: Path) -> None:
        self.code = folder.name.replace("_", "-")
        # Only the path is kept, so that a worker can be sent a language.
        self._folder = folder

    def template(self, text: str) -> str:
        """Return the translation of a message's text."""
        return _catalogue(self._folder).gettext(text)

    def plural_template(self, one: str, many: str, count: int) -> str:
        """Return the form that this language's plural rule chooses."""
        return _catalogue(self._folder).ngettext(one, many, count)

    def number(self, value: float, style: str) -> str:
        """Return a number with this language's decimal and grouping signs."""
        from babel.numbers import get_decimal_symbol, get_group_symbol

        locale = _locale(self._folder)
        signs = {",": get_group_symbol(locale), ".": get_decimal_symbol(locale)}
        return format(value, style).translate(str.maketrans(signs))

    def series(self, items: Sequence[str], conjunction: Conjunction) -> str:
        """Return the items, joined as this language joins them."""
        from babel.lists import format_list

        return format_list(
            items,
            "or" if conjunction == "or" else "standard",
            _locale(self._folder),
        )


def translations(folder: Path) -> list[Translation]:
    """Return a language for each file in `folder`. None is read until used."""
    files = sorted(folder.glob(f"*/{_FILE}"))
    return [Translation(file.parents[1]) for file in files]


@functools.cache
def _locale(folder: Path) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(folder.name)
    except (ValueError, UnknownLocaleError):
        # The file is left out too, and `_catalogue` says why.
        return Locale(ENGLISH.code)


@functools.cache
def _catalogue(folder: Path) -> gettext.NullTranslations:
    from babel import Locale

    try:
        return _compile(folder / _FILE, Locale.parse(folder.name))
    except Exception as error:
        # Babel and gettext raise errors of many kinds for a broken file.
        _log.warning("%s is left out: %s", folder / _FILE, error)
        return gettext.NullTranslations()


def _compile(path: Path, locale: "Locale") -> gettext.GNUTranslations:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        entries = read_po(file, locale, abort_invalid=True)
    for entry in entries:
        if entry.id and not _has_the_same_values(entry):
            _log.warning("%s has the wrong values for %r", path, entry.id)
            entry.string = ""
    # It is compiled in memory, so that a language is one file and no build.
    compiled = io.BytesIO()
    write_mo(compiled, entries)
    compiled.seek(0)
    catalogue = gettext.GNUTranslations(compiled)
    # The file's plural rule is a formula, which may fail only when it is run.
    catalogue.ngettext("", "", 1)
    return catalogue


def _has_the_same_values(entry: "Entry") -> bool:
    """Say whether each translated form shows what the English shows."""
    english = _placeholders(_forms(entry.id))
    # A form such as "one tile" need not show its count.
    needed = {p for p in english if p[0] != "count" or not entry.pluralizable}
    try:
        return all(
            needed <= _placeholders([form]) <= english
            for form in _forms(entry.string)
        )
    except ValueError:
        return False


def _forms(texts: str | Sequence[str] | None) -> list[str]:
    each = [texts] if isinstance(texts, str) else texts or ()
    return [text for text in each if text]


def _placeholders(texts: Iterable[str]) -> set[tuple[str | None, ...]]:
    return {
        (name, style, conversion)
        for text in texts
        for _, name, style, conversion in string.Formatter().parse(text)
        if name is not None
    }
