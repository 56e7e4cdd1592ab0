"""Finding out whether someone's bot can be started, before it must move."""

import contextlib
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from parlour.arena.entrants import Command, Outsider, PythonBot
from parlour.arena.hosted_bot import HostedBot
from parlour.arena.outside_bot import OutsideBot, Program
from parlour.arena.programs import START_SECONDS, host
from parlour.arena.protocol import Forfeit
from parlour.core.errors import BadInput
from parlour.core.text import printable


def find_program(command: Command) -> None:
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
    process = None
    try:
        process = host(bot, timeout, 0)
        process.load()
    except Forfeit as fault:
        return replace(bot, fault=(str(fault), fault.traceback))
    finally:
        if process:
            process.end(politely=True)
    return bot


@contextlib.contextmanager
def started(bot: Outsider, timeout: float) -> Iterator[OutsideBot]:
    """Keep one process of `bot` going, outside any match; or raise BadInput."""
    process: Program | HostedBot | None = None
    try:
        if isinstance(bot, Command):
            find_program(bot)
            process = Program(bot.words, timeout, START_SECONDS, None)
        else:
            process = host(bot, timeout, START_SECONDS)
            process.load()
        yield process
    except Forfeit as fault:
        raise BadInput(fault.report(f"The bot '{bot.name}'")) from None
    finally:
        if process:
            process.end(politely=True)
