"""What every fork finds done: the imports, the API's routes, the engine.

Only the process that `forks` copies imports this module.
"""

import gc
import multiprocessing
import pkgutil
import sys
from importlib import import_module
from multiprocessing import forkserver
from types import ModuleType
from unittest import mock

from parlour import cli, console, review, server
from parlour.cli import main
from parlour.qwirkle.bots import preparation
from parlour.qwirkle.engine.jit.uses import PLAYING_USES
from parlour.qwirkle.engine.warmup import warm_up
from parlour.server import app
from parlour.services.jobs import system


def run(arguments):
    """Run a command in this fork, and exit."""
    sys.argv = ["parlour", *arguments]
    # Otherwise each process that the command starts would load pytest.
    sys.modules["__main__"] = ModuleType("__main__")
    if arguments[0] == "serve":
        mock.patch.object(app, "build_api", _built_api).start()
        _fork_workers()
    main.parlour()


def _built_api(lifespan):
    _API.router.lifespan_context = lifespan
    # Otherwise adding the page's routes would have it written again.
    _API.openapi = lambda: _DOCUMENT
    return _API


def _fork_workers():
    """Make the server's workers forks of the same loaded process."""
    forking = multiprocessing.get_context("forkserver")
    mock.patch("multiprocessing.get_context", lambda _: forking).start()
    # A fork knows where that process listens, but would start another.
    mock.patch.object(forkserver.ForkServer, "ensure_running").start()


def _load():
    for package in (cli, console, review, server):
        prefix = f"{package.__name__}."
        for module in pkgutil.walk_packages(package.__path__, prefix):
            import_module(module.name)
    if preparation.is_ready():
        warm_up(*PLAYING_USES)
    # All that is loaded here would count against a file reader's memory.
    mock.patch.object(system, "_limit_memory").start()
    mock.patch.object(system, "_bytes_held_by", return_value=0).start()


_load()
_API = app.build_api()
# Writing the document also builds each route, which FastAPI otherwise defers.
_DOCUMENT = _API.openapi()
# Left to the collector, these objects would be copied into every fork.
gc.freeze()
