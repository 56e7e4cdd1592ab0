"""The server's process: its port, its store, and a clean stop."""

import contextlib
import errno
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Any, cast

import uvicorn

from parlour import __version__
from parlour.server import limits
from parlour.server.app import build_app
from parlour.server.connections.http import LimitedHttp
from parlour.server.connections.limit import MAX_CONNECTIONS, ConnectionLimit
from parlour.server.connections.websocket import LimitedWebSocket
from parlour.server.guard import Guard
from parlour.server.log import logging_faults
from parlour.server.site import Site
from parlour.services.jobs.system import SystemHost
from parlour.services.limits import Limits
from parlour.services.wiring import Services
from parlour.storage import site as stored_site
from parlour.storage.errors import StoreError
from parlour.storage.folder import claim
from parlour.storage.store import Store

Network = IPv4Network | IPv6Network

_BACKLOG = 1_024
_OPEN_FILES = 10_240
# Left alone, the system keeps megabytes for a client that does not read.
_SEND_BYTES = 65_536
_STOP_SECONDS = 2
# A collection stalls every table. So young objects are taken a few at a time,
# and the long, full collection is made rare.
_GC_THRESHOLDS = (500, 1, 5_000)
_ADDRESS_ERRORS = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EINVAL)
# The bits that come before an IPv4 address which is mapped into IPv6.
_MAPPED_BITS = 96
_log = logging.getLogger(__name__)


def run(
    folder: Path,
    wanted: Site,
    proxies: Sequence[Network],
    allowed: Limits,
    on_ready: Callable[[Site, Limits], None],
    may_open: bool,
) -> None:
    """Serve until interrupted; raise OSError or BadInput if it cannot start.

    `on_ready` is given the site with the port that it got, and what is allowed.
    X-Forwarded-For is believed only from `proxies`. A store that was private
    stays so unless the owner says that it `may_open`, since whoever comes
    while it is open becomes a member.
    """
    files = _allow_many_files()
    # Half are kept for the store, the workers, and connections that have been
    # accepted but not yet counted, of which there can be four backlogs.
    connections = ConnectionLimit(min(MAX_CONNECTIONS, files // 2))
    # Stopping as for Ctrl-C closes the store, which leaves it as one file.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    with (
        listen(wanted.host, wanted.port) as listener,
        claim(folder),
        contextlib.closing(Store(folder)) as store,
        contextlib.suppress(KeyboardInterrupt),
    ):
        site = replace(wanted, port=listener.getsockname()[1])
        if stored_site.was_private(store) and not may_open:
            allowed = replace(allowed, is_private=True)
        # This server runs as well without it, so it must not stop the start.
        with contextlib.suppress(StoreError):
            url = site.shared_url or site.own_url
            stored_site.keep(store, url, allowed.is_private)
        services = Services(store, allowed, SystemHost())
        config = uvicorn.Config(
            logging_faults(build_app(services, Guard(site, allowed))),
            loop="parlour.server.loop:new_loop",
            http=cast(Any, partial(LimitedHttp, connections)),
            ws=cast(Any, partial(LimitedWebSocket, connections)),
            backlog=min(_BACKLOG, files // 10),
            lifespan="on",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=bool(proxies),
            # Left out, each of these would be read from the environment.
            forwarded_allow_ips=_spellings(proxies),
            workers=1,
            ws_max_size=limits.MAX_BODY_BYTES,
            # Compression would cost each socket more than its table does.
            ws_per_message_deflate=False,
            timeout_keep_alive=limits.PATIENCE_SECONDS,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        gc.set_threshold(*_GC_THRESHOLDS)
        _log.info(
            "Started Parlour %s on port %d, %s.",
            __version__,
            site.port,
            "private" if allowed.is_private else "open to all who reach it",
        )
        on_ready(site, allowed)
        uvicorn.Server(config).run([listener])
    _log.info("Stopped.")


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. At "::" it takes IPv4 as well as IPv6."""
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=_BACKLOG,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        raise OSError(_why_not(host, port, error.errno or 0)) from None
    # Connections inherit this; without it small answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BYTES)
    return listener


def _why_not(host: str, port: int, number: int) -> str:
    if number in _ADDRESS_ERRORS:
        return (
            f"This machine cannot listen on {host}. "
            "Choose another address with --host or PARLOUR_HOST."
        )
    is_busy = number == errno.EADDRINUSE
    why = "another program has it" if is_busy else os.strerror(number)
    return (
        f"Port {port} cannot be used: {why}. "
        "Choose another with --port or PARLOUR_PORT."
    )


def _spellings(proxies: Sequence[Network]) -> list[str]:
    """Return the networks, also as a socket of IPv6 shows those of IPv4."""
    mapped = [
        f"::ffff:{proxy.network_address}/{_MAPPED_BITS + proxy.prefixlen}"
        for proxy in proxies
        if proxy.version == 4
    ]
    return [*map(str, proxies), *mapped]


def _is_news(record: logging.LogRecord) -> bool:
    # Uvicorn also reports a client's bad text, each request that a stop cuts
    # short, and the application's errors, which are logged with their routes.
    return not str(record.msg).startswith(
        ("Invalid UTF-8", "Cancel ", "Exception in ASGI")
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
