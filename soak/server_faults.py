"""The long run of tests/support/faults/server_faults.py."""

import tempfile
from pathlib import Path

from tests.support.faults.server_faults import (
    FAULTS,
    backup_and_prune,
    full_disk,
    scrambled,
    second_server,
)


def main() -> None:
    """Cause every fault, each in a folder of its own."""
    passed = []
    for fault in (
        *FAULTS,
        second_server,
        full_disk,
        scrambled,
        backup_and_prune,
    ):
        with tempfile.TemporaryDirectory() as folder:
            skipped = fault(Path(folder)) is False
        note = " (not tried: no right to mount one)" if skipped else ""
        passed.append(fault.__name__.replace("_", " ") + note)
    print(f"Nothing lost, and play resumed: {', '.join(passed)}.")


if __name__ == "__main__":
    main()
