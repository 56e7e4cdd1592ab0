"""The server's process: its port, its store, and a clean stop."""

import asyncio
import contextlib
import errno
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

import uvicorn

from parlour.server import limits
from parlour.server.app import build_app
from parlour.server.connections.http import LimitedHttp
from parlour.server.connections.limit import MAX_CONNECTIONS, ConnectionLimit
from parlour.server.connections.websocket import LimitedWebSocket
from parlour.server.guard import Guard
from parlour.server.site import Site, check_public_url
from parlour.services.jobs.system import SystemHost
from parlour.services.limits import Limits
from parlour.services.wiring import Services
from parlour.storage.errors import StoreError
from parlour.storage.folder import claim
from parlour.storage.players import keep_site_url
from parlour.storage.store import Store

_BACKLOG = 1_024
_OPEN_FILES = 10_240
# Left alone, the system keeps megabytes for a client that does not read.
_SEND_BYTES = 65_536
_STOP_SECONDS = 2
# A collection stalls every table. So young objects are taken a few at a time,
# and the long, full collection is made rare.
_GC_THRESHOLDS = (500, 1, 5_000)


def run(
    folder: Path,
    port: int,
    lan_address: str | None,
    public_url: str | None,
    allowed: Limits,
    on_ready: Callable[[Site], None],
) -> None:
    """Serve until interrupted; raise OSError or BadInput if it cannot start.

    Given a `lan_address` for its links, it listens on every interface.
    """
    if public_url is not None:
        check_public_url(public_url)
    files = _allow_many_files()
    # Half are kept for the store, the workers, and connections that have been
    # accepted but not yet counted, of which there can be four backlogs.
    connections = ConnectionLimit(min(MAX_CONNECTIONS, files // 2))
    # Stopping as for Ctrl-C closes the store, which leaves it as one file.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
    with (
        listen(port, lan=lan_address is not None) as listener,
        claim(folder),
        contextlib.closing(Store(folder)) as store,
        contextlib.suppress(KeyboardInterrupt),
    ):
        site = Site(listener.getsockname()[1], lan_address, public_url)
        # Only the operator's links need it, so it must not stop the start.
        with contextlib.suppress(StoreError):
            keep_site_url(store, site.shared_url or site.own_url)
        services = Services(store, allowed, SystemHost())
        config = uvicorn.Config(
            build_app(services, Guard(site, allowed)),
            loop="parlour.server.loop:new_loop",
            http=cast(Any, partial(LimitedHttp, connections)),
            ws=cast(Any, partial(LimitedWebSocket, connections)),
            backlog=min(_BACKLOG, files // 10),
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
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BYTES)
    return listener


def _is_our_fault(record: logging.LogRecord) -> bool:
    # Uvicorn also reports a client's bad text, and each request that a stop
    # cuts short, with a traceback.
    error = record.exc_info and record.exc_info[1]
    return not (
        isinstance(error, asyncio.CancelledError)
        or str(record.msg).startswith(("Invalid UTF-8", "Cancel "))
    )


def _allow_many_files() -> int:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        unlimited = hard == resource.RLIM_INFINITY
        wanted = _OPEN_FILES if unlimited else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            except (ValueError, OSError):
                return soft
        return wanted
    return _OPEN_FILES
