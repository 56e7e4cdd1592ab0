"""The long run of tests/support/faults/server_schema.py."""

import tempfile
from pathlib import Path

from parlour import catalog
from soak.options import count_and_seed
from tests.support.faults.server_schema import run

_PHASES = "coverage,fuzzing,stateful"


def main() -> None:
    """Try every route with a table of each game."""
    examples, seed = count_and_seed(__doc__, 300)
    calls = 0
    for game in catalog.GAMES:
        with tempfile.TemporaryDirectory() as folder:
            calls += run(Path(folder), game, _PHASES, examples, seed)
    print(f"{calls:,} calls, each answered as /openapi.json says.")


if __name__ == "__main__":
    main()
