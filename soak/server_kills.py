"""The long run of tests/support/faults/server_kills.py."""

import tempfile
from pathlib import Path

from tests.support.faults.server_kills import run

KILLS = 200
# Qwirkle's bots take seconds to load, so they sit in the last lives alone.
_QWIRKLE_BOT_LIVES = 15
if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        tally = run(Path(name), KILLS, _QWIRKLE_BOT_LIVES, seed=1)
    counts = ", ".join(f"{n:,} {what}" for what, n in sorted(tally.items()))
    print(f"{KILLS} kills, and no move lost or doubled: {counts}.")
