"""The process that a Python bot runs in. See `hosted_bot.py` too.

Each request and each reply is one pickle. The first reply says whether the bot
has loaded, and each later one has its move or its Forfeit. A host that is dying
writes the bot's stack in place of a reply, as plain text.
"""

import contextlib
import faulthandler
import importlib.util
import logging
import os
import pickle
import pkgutil
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from parlour.arena.entrants import PythonObject, enter_object
from parlour.arena.protocol import Forfeit
from parlour.arena.turns import ask, describe, guarded
from parlour.core.errors import BadInput
from parlour.core.protocols import Bot
from parlour.core.text import printable, quote

LOADED = "loaded"
# Sent at any time: the bot waits for Parlour's engine, which is not its fault.
COMPILING = None
_STDIN, _STDOUT, _STDERR = range(3)
_WATCH_SECONDS = 1.0


def main(place: str) -> None:
    """Load the bot at `place`, and answer until the requests end."""
    requests, replies = _take_pipes()

    def reply(message: object) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    def ask_for_time(_: logging.LogRecord) -> bool:
        reply(COMPILING)
        return True

    # The engine announces each wait for its compiler on this logger.
    logging.getLogger("parlour").addFilter(ask_for_time)
    _report_fatal_faults(replies)
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    with contextlib.suppress(EOFError, BrokenPipeError):
        pickle.load(requests)
        try:
            entrant = enter_object(_load(place), place)
        except BadInput as error:
            reply(error)
            return
        reply(LOADED)
        for answer in _answers(entrant, requests):
            reply(answer)


def _answers(
    entrant: PythonObject, requests: BinaryIO
) -> Iterator[str | Forfeit]:
    bot: Bot | None = None
    history: tuple[Any, ...] = ()
    while True:
        is_new_game, view = pickle.load(requests)
        if is_new_game:
            bot, history = None, ()
        history += view.history
        try:
            if bot is None:
                bot = guarded(entrant.make)
            yield ask(bot, replace(view, history=history))
        except Forfeit as fault:
            yield fault


def _load(place: str) -> Any:
    """Return what FILE:NAME or MODULE:NAME names, or raise BadInput."""
    source, _, name = place.rpartition(":")
    try:
        if source.endswith(".py"):
            path = Path(source).expanduser().resolve()
            return getattr(_import_file(path), name)
        return pkgutil.resolve_name(place)
    except (Exception, SystemExit) as error:
        raise BadInput(
            f"The bot {quote(place)} cannot be loaded: {describe(error)}"
            f"{_whereabouts(error, source)}"
        ) from None


def _whereabouts(error: BaseException, source: str) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name == source:
        return f". For a file in this folder, write {printable(source)}.py."
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.name == "<module>":
            return f" ({printable(frame.filename)}, line {frame.lineno})"
    return ""


def _import_file(path: Path) -> Any:
    # Named by its path, so that old/bot.py can meet new/bot.py.
    spec: Any = importlib.util.spec_from_file_location(str(path), path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    spec.loader.exec_module(module)
    return module


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes out of reach of the bot's own input and output."""
    pipes = os.fdopen(os.dup(_STDIN), "rb"), os.fdopen(os.dup(_STDOUT), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
    os.dup2(_STDERR, _STDOUT)
    return pipes


def _report_fatal_faults(replies: BinaryIO) -> None:
    """Write where the bot was if it crashes, or is ended for hanging."""
    faulthandler.enable(replies, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, replies, False, chain=True)


def _end_with(parent: int) -> None:
    # A parent that is killed cannot end a bot that hangs.
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)
