"""The languages besides English, each read from its own gettext file."""

import functools
import gettext
import io
from collections.abc import Sequence
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from parlour.core.words import Conjunction, Language

LOCALE_FOLDER = Path(__file__).parents[1] / "locale"
_FILE = "LC_MESSAGES/parlour.po"


class Translation(Language):
    """One language. A message that its file lacks is said in English."""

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
        locale = _locale(self._folder)
        signs = {",": get_group_symbol(locale), ".": get_decimal_symbol(locale)}
        return format(value, style).translate(str.maketrans(signs))

    def series(self, items: Sequence[str], conjunction: Conjunction) -> str:
        """Return the items, joined as this language joins them."""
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
def _locale(folder: Path) -> Locale:
    return Locale.parse(folder.name)


@functools.cache
def _catalogue(folder: Path) -> gettext.GNUTranslations:
    # It is compiled in memory, so that a language is one file and no build.
    compiled = io.BytesIO()
    with (folder / _FILE).open("rb") as file:
        write_mo(compiled, read_po(file, locale=folder.name))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
