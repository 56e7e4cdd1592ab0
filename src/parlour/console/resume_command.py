"""Wording the command that carries on with a game."""

from collections.abc import Sequence

from parlour.console.screen import Screen
from parlour.core.record import Record
from parlour.core.spec import DEFAULT_TIMEOUT
from parlour.core.text import printable


def command(
    screen: Screen,
    record: Record,
    start: Sequence[str],
    bots: Sequence[str],
    timeout: float = DEFAULT_TIMEOUT,
    hides_hands: bool = False,
) -> str:
    """Return it as a shell takes it. The words of `start` find the game."""
    # Imported late, since a piped game starts sooner without it.
    import shlex

    words = list(start)
    if hides_hands and record.bots.count(None) > 1:
        words.append("--pass-and-play")
    for bot in bots:
        words += ["--bot", bot]
    if bots and timeout != DEFAULT_TIMEOUT:
        words += ["--timeout", f"{timeout:g}"]
    arguments = shlex.join(map(printable, words))
    return f"{screen.command(record.game.name)} {arguments}"


def file_argument(path: str) -> str:
    """Return a file's name in a form that cannot be taken for a flag."""
    return f"./{path}" if path.startswith("-") else path
