"""The long run of tests/support/faults/fuzz_readers.py."""

from soak.options import count_and_seed
from tests.support.faults.fuzz_readers import run

INPUTS = 200_000
if __name__ == "__main__":
    results = run(*count_and_seed(__doc__, INPUTS))
    accepted = sum(n for (_, taken), n in results.items() if taken)
    print(f"{results.total():,} inputs, {accepted:,} accepted, and no fault.")
