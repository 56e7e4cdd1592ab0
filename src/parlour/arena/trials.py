"""Finding out whether someone's bot can be started, before it must move."""

import contextlib
import pickle
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from parlour.arena.entrants import Command, Entrant, Outsider, PythonBot
from parlour.arena.hosted_bot import HostedBot
from parlour.arena.outside_bot import OutsideBot
from parlour.arena.programs import START_SECONDS, start
from parlour.arena.protocol import Forfeit
from parlour.arena.turns import describe
from parlour.core.errors import BadInput
from parlour.core.text import printable, quote


def check_locally(entrants: Sequence[Entrant], jobs: int) -> None:
    """Raise BadInput unless each entrant can play on this machine."""
    for entrant in entrants:
        if isinstance(entrant, Command):
            _find_program(entrant)
        if jobs > 1:
            try:
                pickle.dumps(entrant)
            except (pickle.PickleError, AttributeError, TypeError) as error:
                raise BadInput(
                    f"The bot {quote(entrant.name)} cannot be sent to other "
                    f"processes, so use one job: {describe(error)}"
                ) from None


def _find_program(command: Command) -> None:
    """Raise BadInput unless this machine has the command's program."""
    program = command.words[0]
    if shutil.which(program):
        return
    shown, file = printable(program), Path(program)
    if not file.is_file():
        raise BadInput(f"There is no program '{shown}' to run.")
    needs = []
    if file.name == program:
        needs.append(f"a path, as in ./{shown}")
    if not shutil.which(str(file.absolute())):
        needs.append("the right to be executed (chmod +x)")
    raise BadInput(
        f"To run, the file '{shown}' needs {', and '.join(needs)}; or name "
        "its interpreter first."
    )


def try_loading(bot: PythonBot, timeout: float) -> PythonBot:
    """Return `bot`, with its fault if loading hangs or ends its process.

    Raises BadInput if it is not there, is no bot, or raises as it loads.
    """
    try:
        with _loaded(bot, timeout):
            return bot
    except Forfeit as fault:
        return replace(bot, fault=(str(fault), fault.traceback))


@contextlib.contextmanager
def started(bot: Outsider, timeout: float) -> Iterator[OutsideBot]:
    """Keep one process of `bot` going, outside any match; or raise BadInput."""
    if isinstance(bot, Command):
        _find_program(bot)
    try:
        with _loaded(bot, timeout) as process:
            yield process
    except Forfeit as fault:
        raise BadInput(fault.report(f"The bot '{bot.name}'")) from None


@contextlib.contextmanager
def _loaded(bot: Outsider, timeout: float) -> Iterator[OutsideBot]:
    process = start(bot, timeout, START_SECONDS)
    try:
        if isinstance(process, HostedBot):
            process.load()
        yield process
    finally:
        process.end(politely=True)
