"""One server, shared by the tests that leave it unharmed."""

import pytest

from tests.support.server import HOME_NAME, PARLOUR, UNLIMITED, Server


def named_server(folder):
    """Start a server that a browser can call by HOME_NAME."""
    # Only the name counts here; the port is not known until it starts.
    flags = [*UNLIMITED, "--public-url", f"http://{HOME_NAME}"]
    return Server(folder, *flags, command=PARLOUR)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """No fork, so that most tests meet workers as users' servers start them."""
    with named_server(tmp_path_factory.mktemp("tables")) as running:
        yield running
