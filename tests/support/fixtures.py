"""One server, shared by the tests that leave it unharmed."""

import pytest

from tests.support.server import HOME_NAME, PARLOUR, UNLIMITED, Server


def named_server(folder, command=PARLOUR):
    """Start a server that a browser can call by HOME_NAME."""
    # Only the name counts here; the port is not known until it starts.
    flags = [*UNLIMITED, "--public-url", f"http://{HOME_NAME}"]
    return Server(folder, *flags, command=command)


@pytest.fixture(scope="session")
def server(tmp_path_factory, pytestconfig):
    """Return a server that starts its workers as users' servers do.

    Under xdist it is a fork, or each process would load all its workers anew.
    """
    command = None if hasattr(pytestconfig, "workerinput") else PARLOUR
    with named_server(tmp_path_factory.mktemp("tables"), command) as running:
        yield running
