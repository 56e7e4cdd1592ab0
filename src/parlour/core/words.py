"""Messages: whole sentences with named values, which are worded last.

Babel finds the text of each `Message`, `Plural` and error for translators, so
that text must be written out in the call.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

Conjunction = Literal["and", "or"]


class Language:
    """How English words a message. `core.translation` has the others."""

    code = "en"

    def template(self, text: str) -> str:
        """Return this language's form of a message's text."""
        return text

    def plural_template(self, one: str, many: str, count: int) -> str:
        """Return this language's form of a text, for `count` things."""
        return one if count == 1 else many

    def number(self, value: float, style: str) -> str:
        """Return a number in a style of `format`, such as ',' or '.1f'."""
        return format(value, style)

    def series(self, items: Sequence[str], conjunction: Conjunction) -> str:
        """Return 'a, b and c', or 'a, b or c'."""
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"

    # A worker gets a new copy with each call, and caches its answers by it.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.code)


ENGLISH = Language()


class Message:
    """A whole sentence, title or name, and the values that go into it.

    A value is a number, a `Listed`, another message, or anything else, whose
    `str` is then shown as it is. `str(message)` is English.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        self._text = text
        self._values = values

    def say(self, language: Language) -> str:
        """Return the message in the reader's language."""
        if not self._values:
            # An error in the terminal may quote a user's braces in its text.
            return self._template(language)
        return self._template(language).format_map(
            {name: _Value(v, language) for name, v in self._values.items()}
        )

    def __str__(self) -> str:
        return self.say(ENGLISH)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def _template(self, language: Language) -> str:
        return language.template(self._text)


class Plural(Message):
    """A message whose form depends on the value that is called `count`."""

    def __init__(
        self, one: str, many: str, /, *, count: int, **values: object
    ) -> None:
        super().__init__(one, count=count, **values)
        self._many = many
        self._count = count

    def _template(self, language: Language) -> str:
        return language.plural_template(self._text, self._many, self._count)


class Sentences(Message):
    """Several messages in a row, each of them whole."""

    def __init__(self, *messages: Message) -> None:
        self._messages = messages

    def say(self, language: Language) -> str:
        """Return the messages in the reader's language."""
        return " ".join(message.say(language) for message in self._messages)


class Listed:
    """Several values of a message, which each language joins in its own way."""

    def __init__(
        self, items: Iterable[object], conjunction: Conjunction = "and"
    ) -> None:
        self._items = tuple(items)
        self._conjunction = conjunction

    def say(self, language: Language) -> str:
        """Return the list in the reader's language."""
        said = [format(_Value(item, language)) for item in self._items]
        return language.series(said, self._conjunction)

    def __str__(self) -> str:
        return self.say(ENGLISH)


class _Value:
    """One value of a message, as `str.format` is to show it."""

    def __init__(self, value: object, language: Language) -> None:
        self._value = value
        self._language = language

    def __format__(self, style: str) -> str:
        value = self._value
        if isinstance(value, Message | Listed):
            return value.say(self._language)
        if isinstance(value, int | float):
            return self._language.number(value, style)
        return format(value, style)
