"""The flags that the seeded runs share."""

from argparse import ArgumentParser


def count_and_seed(
    description: str | None, count: int, seed: int = 1
) -> tuple[int, int]:
    """Return `--count` and `--seed`, or else the defaults given."""
    parser = ArgumentParser(description=description)
    parser.add_argument("--count", type=int, default=count)
    parser.add_argument("--seed", type=int, default=seed)
    flags = parser.parse_args()
    return flags.count, flags.seed
