"""The long run of tests/support/faults/fuzz_formats.py."""

import os

from soak.options import count_and_seed
from tests.support.faults.fuzz_formats import run

INPUTS = 600_000
if __name__ == "__main__":
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    results = run(*count_and_seed(__doc__, INPUTS))
    accepted = sum(n for (_, taken), n in results.items() if taken)
    print(f"{results.total():,} inputs, {accepted:,} accepted, and no fault.")
