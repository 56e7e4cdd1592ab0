"""What a host asks for when opening a table, and the checks on it."""

from dataclasses import dataclass

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.fields import field, items
from parlour.core.protocols import Json
from parlour.core.spec import LEVELS, GameSpec
from parlour.core.text import is_printable, lookup, quote
from parlour.services import limits

HUMAN = "human"


@dataclass(frozen=True)
class Setup:
    """The choices that hold for a whole game, and for its rematch."""

    game: str
    rules: str
    options: dict[str, int]
    hints: bool
    # How long a bot lets people look at the move before its own.
    pause_ms: int
    # How the page dresses the game. They mean nothing to the server.
    theme: str
    words: list[str]


def read_setup(body: Json) -> Setup:
    """Return the setup in a request, or raise BadInput."""
    spec = catalog.spec(field(body, "game", str))
    words = items(body, "words", str) if body.get("words") is not None else []
    if len(words) > limits.MAX_WORDS:
        raise BadInput(f"The limit is {limits.MAX_WORDS} words.")
    pause_ms = field(body, "pause_ms", int, 0)
    if pause_ms > limits.MAX_PAUSE_MS:
        raise BadInput(f"The limit on a pause is {limits.MAX_PAUSE_MS:,} ms.")
    return Setup(
        game=spec.name,
        rules=field(body, "rules", str, spec.rule_sets[0]),
        options=_read_options(field(body, "options", dict, {}), spec),
        hints=field(body, "hints", bool, False),
        pause_ms=pause_ms,
        theme=read_label(field(body, "theme", str, "standard"), "theme"),
        words=[read_label(word, "word") for word in words],
    )


def read_seats(body: Json) -> list[str | None]:
    """Return each seat's bot level, or None for a person."""
    seats = items(body, "seats", str)
    if len(seats) > limits.MAX_SEATS:
        raise BadInput(f"The limit is {limits.MAX_SEATS} seats at a table.")
    kinds = {HUMAN: None} | {level: level for level in LEVELS}
    return [lookup(kinds, seat, "kind of seat") for seat in seats]


def read_level(body: Json) -> str:
    """Return the built-in level that a request names."""
    levels = {level: level for level in LEVELS}
    return lookup(levels, field(body, "level", str), "level")


def read_label(text: str, what: str) -> str:
    """Return a name or word with its spacing tidied, or raise BadInput."""
    label = " ".join(text.split())
    if not label:
        raise BadInput(f"A {what} cannot be empty.")
    if len(label) > limits.MAX_NAME:
        raise BadInput(
            f"The limit on a {what} is {limits.MAX_NAME} characters."
        )
    if not is_printable(label):
        raise BadInput(f"The {what} {quote(label)} holds a control character.")
    return label


def _read_options(options: Json, spec: GameSpec) -> dict[str, int]:
    for name, value in options.items():
        lookup(dict.fromkeys(spec.options), name, "option")
        # Text is refused, since it could choose a deal that can be guessed.
        if not isinstance(value, int):
            raise BadInput(f"The option '{name}' must be a number or a flag.")
        if value > limits.MAX_OPTION:
            raise BadInput(
                f"The limit on '{name}' at a table is {limits.MAX_OPTION}."
            )
    return options
