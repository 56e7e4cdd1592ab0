"""The long run of tests/support/faults/server_fuzz.py."""

import logging
import tempfile
from pathlib import Path

INPUTS, ON_THE_WIRE = 190_000, 10_000
if __name__ == "__main__":
    # Each worker imports this file. With the whole server loaded, a reader of
    # files would be over its memory, and be started again after every input.
    from tests.support.faults.server_fuzz import in_process, on_the_wire

    # Nearly every input is refused, and each refusal would be printed.
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as name:
        results = in_process(Path(name, "a"), INPUTS, seed=1)
        results += on_the_wire(Path(name, "b"), ON_THE_WIRE, seed=1)
    accepted = sum(n for status, n in results.items() if 0 < status < 400)
    print(f"{results.total():,} inputs, {accepted:,} accepted, and no fault.")
