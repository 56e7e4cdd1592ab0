"""The server's event loop, which on Windows must outlast a failed accept.

There asyncio closes the listening socket when one accept fails, as it does if
a client resets its connection early. Its other loop, on select(), is no way
out: it takes 512 sockets at most.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")
# Windows' codes for a client that has gone, for which Python raises a plain
# OSError and not a ConnectionError.
_CLIENT_GONE = (
    59,  # ERROR_UNEXP_NET_ERR
    64,  # ERROR_NETNAME_DELETED
    121,  # ERROR_SEM_TIMEOUT
    10057,  # WSAENOTCONN
)
_RETRY_SECONDS = 0.1


def new_loop() -> asyncio.AbstractEventLoop:
    """Return the event loop for this system."""
    if sys.platform == "win32":
        loop = asyncio.ProactorEventLoop(_RetryingProactor())
        loop.set_exception_handler(report_unless_client_gone)
        return loop
    return asyncio.SelectorEventLoop()


async def accept_with_retries(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    """Return the next connection; raise only once `listener` is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            # Any other cause, such as a lack of memory, needs time to pass.
            await asyncio.sleep(0 if _is_client_gone(error) else _RETRY_SECONDS)


def report_unless_client_gone(
    loop: asyncio.AbstractEventLoop, context: dict[str, Any]
) -> None:
    """Log an error that nothing caught, unless it is only a lost client."""
    if not _is_client_gone(context.get("exception")):
        loop.default_exception_handler(context)


def _is_client_gone(error: BaseException | None) -> bool:
    code = getattr(error, "winerror", None)
    return isinstance(error, ConnectionError) or code in _CLIENT_GONE


if sys.platform == "win32":

    class _RetryingProactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            retrying = accept_with_retries(super().accept, listener)
            return asyncio.ensure_future(retrying)
