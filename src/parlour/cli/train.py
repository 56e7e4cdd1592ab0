"""`parlour train`: learn the weights that `hard` and `expert` play by."""

import math
import tempfile
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from parlour.cli.progress import progress_bar
from parlour.core.text import lookup, no_rule_set, printable
from parlour.core.words import Plural
from parlour.qwirkle.rules import RULE_SETS, SEATS

DEFAULT_GAMES = 200_000
_REPORTS = 10
# A report plays this share of the training's games, up to a limit.
_TRIAL_SHARE = 0.2
_MOST_TRIAL_GAMES = 1_000


def train(
    folder: Annotated[
        Path, typer.Argument(help="Where to write the network's file.")
    ],
    rules: Annotated[str, typer.Option(help="official or base.")] = "official",
    seats: Annotated[
        int,
        typer.Option(
            min=SEATS[0],
            max=SEATS[-1],
            help="Three and four seats share one network.",
        ),
    ] = SEATS[0],
    games: Annotated[
        int, typer.Option(min=1, help="Games of self-play.")
    ] = DEFAULT_GAMES,
    start: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="FILE", help="Carry on from this network."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="Fixes the result.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(help="Processes; one a core by default.")
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on this Dask cluster."),
    ] = None,
) -> None:
    """Learn the Qwirkle bots' weights by self-play."""
    from parlour.arena.workers import mapper
    from parlour.qwirkle.engine.evaluation import weights
    from parlour.qwirkle.engine.jit.uses import Use
    from parlour.qwirkle.engine.training import rounds
    from parlour.qwirkle.engine.warmup import warm_up

    lookup(RULE_SETS, rules, no_rule_set)
    earlier = None if start is None else weights.read_network(start)
    path = weights.network_path(rules, seats, folder)
    partial = path.with_suffix(".partial.npz")
    is_in_place = start is not None and path.is_file() and path.samefile(start)
    spacing, reported = max(1, games // _REPORTS), 0
    trial = min(math.ceil(games * _TRIAL_SHARE), _MOST_TRIAL_GAMES)

    def report(played: int, network: Path) -> None:
        strength = _strength(network, rules, seats, trial)
        progress = Plural(
            "After {count:,} game: {strength}",
            "After {count:,} games: {strength}",
            count=played,
            strength=strength,
        )
        print(progress, flush=True)

    # Finding out now beats finding out after the training.
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryFile(dir=folder),
        mapper(jobs, scheduler) as run,
        progress_bar("Training") as progress,
    ):
        progress(0, games)
        # Reports play matches. Compiling for both now makes it one wait.
        warm_up(Use.TRAINING, Use.MATCHES)
        if start:
            report(0, start)
        for stage in rounds.train(rules, seats, games, seed, run, earlier):
            progress(stage.games, games)
            if stage.games == games:
                if path.is_file() and not is_in_place:
                    _set_aside(path)
                weights.write_network(stage.network, path)
                report(games, path)
            elif stage.games >= reported + spacing:
                weights.write_network(stage.network, partial)
                report(reported := stage.games, partial)
    partial.unlink(missing_ok=True)
    print(f"Wrote {printable(str(path))}")


def _set_aside(network: Path) -> None:
    """Move a network out of the way, and write over none that was before."""
    kept = network.with_suffix(".earlier.npz")
    if kept.exists():
        names = (network.with_suffix(f".earlier-{n}.npz") for n in count(1))
        kept.replace(next(name for name in names if not name.exists()))
    network.replace(kept)
    print(f"Kept the earlier network as {printable(str(kept))}")


def _strength(network: Path, rules: str, seats: int, games: int) -> str:
    """Say how a network does with no search, on the same deals each time."""
    from parlour.arena import play_match

    entrant = "11:network=" + str(network.absolute()).replace(",", ",,")
    bots = [entrant, *["greedy"] * (seats - 1)]
    ours, *others = play_match(
        "qwirkle", bots, rules=rules, seats=seats, games=games, seed=0
    ).players
    lead = ours.mean_score - fmean(other.mean_score for other in others)
    low, high = ours.interval
    return (
        f"it wins {ours.win_rate:.1%} ({low:.1%} to {high:.1%}) against "
        f"{'greedy' if seats == 2 else f'{seats - 1} greedy'}, by {lead:+.1f}"
    )
