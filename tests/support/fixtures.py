"""One server, shared by the tests that leave it unharmed."""

from pathlib import Path

import pytest

from tests.support.server import HOME_NAME, UNLIMITED, Server, after

_ROOT = Path(__file__).parents[2]
_CACHING = (
    "from tests.support import file_caching; "
    f"file_caching.allow_for({HOME_NAME!r})"
)


def caching_server(folder):
    """Start a server whose files a browser keeps if it calls by HOME_NAME."""
    # Only the name counts here; the port is not known until it starts.
    flags = [*UNLIMITED, "--public-url", f"http://{HOME_NAME}"]
    return Server(folder, *flags, command=after(_CACHING), cwd=_ROOT)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """No fork, so that most tests meet workers as users' servers start them."""
    with caching_server(tmp_path_factory.mktemp("tables")) as running:
        yield running
