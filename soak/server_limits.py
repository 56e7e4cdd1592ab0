"""The long run of tests/support/faults/server_limits.py."""

import tempfile
from pathlib import Path

from tests.support.faults.server_limits import costs, refusals

_REFUSAL_SECONDS = 1.0
_TABLES, _SCALE, _SAMPLES = 1_000, 10, 200
# Start-up reads a row of each table. Nothing else should feel them at all,
# and the rest is room for a noisy machine.
_MOST_GROWTH = {"start-up": _SCALE, "memory": 1.5, "look": 3, "open": 3}


def main() -> None:
    """Check every limit, and then ten times the stored tables."""
    with tempfile.TemporaryDirectory() as folder:
        times = refusals(Path(folder, "limits"))
        small = costs(Path(folder, "small"), _TABLES, _SAMPLES)
        large = costs(Path(folder, "large"), _TABLES * _SCALE, _SAMPLES)
    growth = {name: large[name] / small[name] for name in small}
    figures = ", ".join(f"{n:.1f}x {name}" for name, n in growth.items())
    print(
        f"{len(times)} refusals, the slowest in {max(times):.2f} s; "
        f"{_SCALE}x the stored tables cost {figures}."
    )
    assert max(times) < _REFUSAL_SECONDS
    assert all(growth[name] < most for name, most in _MOST_GROWTH.items())


if __name__ == "__main__":
    main()
