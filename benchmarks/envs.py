"""Steps a second of the environments, beside PettingZoo's Connect Four."""

import argparse
import random
import time
from statistics import median

from pettingzoo.classic.connect_four import connect_four

from benchmarks.figures import show
from parlour.envs import pairs_v0, qwirkle_v0

# Each with the least share of Connect Four's speed that `env()` must reach.
CONTENDERS = (
    ("pairs classic", pairs_v0, {"rules": "classic"}, 1.0),
    ("pairs base", pairs_v0, {"rules": "base"}, 1.0),
    ("qwirkle official", qwirkle_v0, {"rules": "official"}, 0.5),
    ("qwirkle base", qwirkle_v0, {"rules": "base"}, 0.5),
)


def speed(env, seconds: float, seed: int) -> float:
    """Return steps a second of processor time, over whole random games."""
    chance, steps, began = random.Random(seed), 0, time.process_time()
    while time.process_time() - began < seconds:
        env.reset(seed=chance.getrandbits(32))
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(chance.choice(seen["action_mask"].nonzero()[0]))
            steps += 1
    return steps / (time.process_time() - began)


def main() -> int:
    """Print the speeds; return 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3)
    options = parser.parse_args()
    missed = False
    print("Median steps a second, and the ratio's median (least to most)")
    for maker in ("env", "raw_env"):
        envs = [getattr(connect_four, maker)()]
        envs += [getattr(m, maker)(**rules) for _, m, rules, _ in CONTENDERS]
        # Taking turns lets a change in the machine's pace touch all alike.
        rounds = [
            [speed(env, options.seconds, seed) for env in envs]
            for seed in range(options.rounds)
        ]
        theirs, *ours = zip(*rounds, strict=True)
        print(f"{maker}()\n  connect_four: {median(theirs):,.0f}")
        for (name, *_, target), speeds in zip(CONTENDERS, ours, strict=True):
            ratios = [a / b for a, b in zip(speeds, theirs, strict=True)]
            figure = (
                f"{median(speeds):,.0f}, ratio {median(ratios):.2f} "
                f"({min(ratios):.2f} to {max(ratios):.2f})"
            )
            if maker == "env":
                met = median(ratios) >= target
                missed |= not show(f"  {name}", figure, str(target), met)
            else:
                print(f"  {name}: {figure}")
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
