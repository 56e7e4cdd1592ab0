"""Running the application: its port, its store, and a clean stop."""

import contextlib
import errno
import gc
import os
import socket
import sys
from collections.abc import Callable
from pathlib import Path

import uvicorn

from parlour.table import limits
from parlour.table.app import build_app
from parlour.table.door import Door
from parlour.table.hall import Hall
from parlour.table.limits import Limits
from parlour.table.site import Site, check_public_url, lan_address
from parlour.table.store import Store, claim
from parlour.table.workers import Workers

_BACKLOG = 2048
_OPEN_FILES = 10_240
_STOP_SECONDS = 2
# A full collection stalls every table, so it is made rare.
_GC_THRESHOLDS = (1_000, 10, 500)


def run(
    folder: Path,
    port: int,
    lan: bool,
    public_url: str | None,
    allowed: Limits,
    on_ready: Callable[[Site], None],
) -> None:
    """Serve until interrupted; raise OSError or BadInput if it cannot start."""
    if public_url is not None:
        check_public_url(public_url)
    address = lan_address() if lan else None
    _allow_many_sockets()
    with (
        listen(port, lan) as listener,
        claim(folder),
        contextlib.closing(Store(folder)) as store,
        contextlib.suppress(KeyboardInterrupt),
    ):
        site = Site(listener.getsockname()[1], address, public_url)
        door = Door(Hall(store, Workers(), allowed.tables), site, allowed)
        config = uvicorn.Config(
            build_app(door),
            lifespan="on",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            # Believed only from a proxy on this machine.
            proxy_headers=public_url is not None,
            ws_max_size=limits.MAX_BODY_BYTES,
            # Compression would cost each socket more than its table does.
            ws_per_message_deflate=False,
            timeout_keep_alive=limits.PATIENCE_SECONDS,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        gc.set_threshold(*_GC_THRESHOLDS)
        on_ready(site)
        uvicorn.Server(config).run([listener])


def listen(port: int, lan: bool) -> socket.socket:
    """Return a listening socket: on loopback alone, unless `lan`."""
    host = "0.0.0.0" if lan else "127.0.0.1"
    try:
        listener = socket.create_server((host, port), backlog=_BACKLOG)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        why = (
            "another program has it" if busy else os.strerror(error.errno or 0)
        )
        raise OSError(
            f"Port {port} cannot be used: {why}. Choose another with --port."
        ) from None
    # Connections inherit this; without it small answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        unlimited = hard == resource.RLIM_INFINITY
        wanted = _OPEN_FILES if unlimited else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
