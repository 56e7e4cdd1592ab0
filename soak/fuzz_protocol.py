"""The long run of tests/support/faults/fuzz_protocol.py."""

from soak.options import count_and_seed
from tests.support.faults.fuzz_protocol import run

INPUTS = 200_000
if __name__ == "__main__":
    results = run(*count_and_seed(__doc__, INPUTS, seed=0))
    for fate, times in sorted(results.items()):
        print(f"{times:10,}  {fate}")
