"""The errors that Parlour raises, each with a sentence for people."""

from typing import Any

from parlour.core.words import Language, Message


class Explained(Exception):
    """An error that carries its message. `str(error)` is English.

    It takes a message, or else a message's text and values.
    """

    def __init__(self, message: Message | str, /, **values: object) -> None:
        if isinstance(message, str):
            message = Message(message, **values)
        super().__init__(message)
        self.message = message

    def say(self, language: Language) -> str:
        """Return the error's sentence in the reader's language."""
        return self.message.say(language)


class BadInput(Explained, ValueError):
    """Something that a user or another program gave cannot be used."""


class BadFile(BadInput):
    """A saved game cannot be read; the message names the place and cause."""


class IllegalMove(BadInput):
    """A move that the rules refuse.

    `code` is stable, for programs. `str(error)` is a sentence for players; it
    never spells out a cell, since each front end labels cells its own way.
    `cell` is the cell at fault: (row, column) in Qwirkle, a card's number in
    Pairs, or None.
    """

    def __init__(
        self,
        code: str,
        message: Message | str,
        cell: tuple[int, int] | int | None = None,
        **values: object,
    ) -> None:
        super().__init__(message, **values)
        self.code = code
        self.cell = cell

    def __reduce__(self) -> tuple[Any, ...]:
        # The default would drop `code` on the way out of a worker process.
        return type(self), (self.code, self.message, self.cell)
