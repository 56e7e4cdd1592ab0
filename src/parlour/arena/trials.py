"""Finding out whether someone's bot can be started, before any game."""

import shutil
from dataclasses import replace
from pathlib import Path

from parlour.arena.entrants import Command, PythonBot
from parlour.arena.programs import host
from parlour.arena.protocol import Forfeit
from parlour.core.errors import BadInput
from parlour.core.text import printable


def find_program(command: Command) -> None:
    """Raise BadInput unless this machine has the command's program."""
    program = command.words[0]
    if shutil.which(program):
        return
    missing = f"There is no program '{printable(program)}' to run."
    if Path(program).is_file():
        raise BadInput(
            f"{missing} That file needs a path, as in ./bot, and the right to "
            "be executed; or name its interpreter first."
        )
    raise BadInput(missing)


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
