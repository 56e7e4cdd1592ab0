"""The long run of tests/support/faults/server_clients.py."""

import tempfile
from pathlib import Path

from parlour.server import limits
from tests.support.faults.server_clients import SCRIPTS, crowded, rude

_MOST_DELAY_SECONDS = 1.0
_COPIES = 5


def main() -> None:
    """Run every script at the server's real patience."""
    with tempfile.TemporaryDirectory() as folder:
        growth, slowest = rude(Path(folder), limits.PATIENCE_SECONDS, _COPIES)
        crowded(Path(folder))
    print(
        f"{len(SCRIPTS) * _COPIES} rude clients were all dropped; the server "
        f"grew by {growth / 2**20:.1f} MB, and the slowest move beside them "
        f"took {slowest * 1000:.0f} ms."
    )
    assert slowest < _MOST_DELAY_SECONDS


if __name__ == "__main__":
    main()
