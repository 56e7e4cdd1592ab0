"""The long run of tests/support/faults/console_kills.py."""

from soak.options import count_and_seed
from tests.support.faults.console_kills import run

KILLS = 200


def main() -> None:
    """Run the long version."""
    totals = run(*count_and_seed(__doc__, KILLS))
    print(
        f"Consoles: {totals['kills']} kills, {totals['mid_write']} of them "
        "inside a write; no save damaged or lost."
    )


if __name__ == "__main__":
    main()
