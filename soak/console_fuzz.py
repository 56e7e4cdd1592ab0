"""The long run of tests/support/faults/console_fuzz.py."""

from soak.options import count_and_seed
from tests.support.faults.console_fuzz import run

INPUTS = 200_000


def main() -> None:
    """Run the long version."""
    totals = run(*count_and_seed(__doc__, INPUTS))
    print(
        f"Consoles: {totals['inputs']:,} lines in {totals['dialogues']:,} "
        f"dialogues, {totals['refused']:,} refused, no fault."
    )


if __name__ == "__main__":
    main()
