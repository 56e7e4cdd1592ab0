"""A whole match: checked, spread over workers, and added up."""

import os
import pickle
import shutil
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from parlour import catalog
from parlour.arena.entrants import Command, Contender, Entrant, describe, enter
from parlour.arena.referee import Played, Referee
from parlour.arena.results import Result, Tally
from parlour.arena.schedule import Schedule, lineups
from parlour.arena.workers import job_count, mapper
from parlour.core.chance import check_seed, make_shuffle_key
from parlour.core.errors import BadInput
from parlour.core.files import StrPath
from parlour.core.record import Record
from parlour.core.spec import GameSpec, check_budget
from parlour.core.text import printable, quote

DEFAULT_GAMES = 100
DEFAULT_TIMEOUT = 5.0
MAX_BOTS = 100
MAX_GAMES = 10**12
MAX_TIMEOUT = 86_400


def play_match(
    game: str,
    bots: Sequence[Contender],
    *,
    rules: str | None = None,
    seats: int = 2,
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    think_ms: float | None = None,
    rollouts: int | None = None,
    timeout: float | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    records: StrPath | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> Result:
    """Play at least `games` games, each deal from every seat.

    A bot is a level, `cmd:COMMAND`, `py:FILE:NAME`, an object with
    `choose(view)`, or a class or function that makes one for each game.
    `progress` is told the games played and planned, `options` go to the
    game's `new_game`, and the rest are the flags of `parlour arena`.
    """
    spec = catalog.spec(game)
    check_budget(think_ms, rollouts)
    if timeout is None:
        timeout = DEFAULT_TIMEOUT + (think_ms or 0) / 1000
    _check_terms(spec, bots, seats, games, timeout, options)
    seed = int.from_bytes(os.urandom(4)) if seed is None else check_seed(seed)
    referee = Referee(
        token=make_shuffle_key(None),
        game=game,
        rules=spec.rule_sets[0] if rules is None else rules,
        options=options,
        entrants=tuple(enter(spec, bot) for bot in bots),
        seats=seats,
        # Hashed, so that matches with neighbouring seeds share no deal.
        first_seed=int.from_bytes(make_shuffle_key(seed)[:8]) >> 2,
        think_ms=think_ms,
        rollouts=rollouts,
        timeout=timeout,
        keep_games=records is not None,
    )
    seatings = lineups(len(bots), seats)
    # The game itself refuses bad rules and options, before any worker starts.
    referee.deal(seatings[0], 0)
    deals = -(-games // len(seatings))
    total = deals * len(seatings)
    jobs = min(job_count(jobs), total)
    if scheduler is None:
        _check_locally(referee.entrants, jobs)
    folder = None if records is None else _record_folder(records)
    if scheduler is None and jobs > 1:
        # Compile once here, and not in every worker at the same time.
        referee.warm_up()
    schedule = Schedule(seatings, deals, jobs)
    tally = Tally([entrant.name for entrant in referee.entrants], seatings)
    workers = mapper(jobs, scheduler, start=referee.warm_up, stop=referee.close)
    with workers as run:
        if progress:
            progress(0, total)
        began = time.perf_counter()
        for played in run(referee.play, schedule):
            schedule.note(played.task, played.seconds)
            tally.add(played)
            if folder:
                _write(folder, referee, played, tally, total)
            if progress:
                progress(tally.games, total)
        seconds = time.perf_counter() - began
    return Result(
        game=game,
        rules=referee.rules,
        seats=seats,
        seed=seed,
        games=total,
        seconds=seconds,
        stalled=tally.stalled,
        players=tally.standings(),
    )


def _check_terms(
    spec: GameSpec,
    bots: Sequence[Contender],
    seats: int,
    games: int,
    timeout: float,
    options: dict[str, Any],
) -> None:
    if isinstance(bots, str) or not 2 <= len(bots) <= MAX_BOTS:
        raise BadInput(f"A match takes 2 to {MAX_BOTS} bots.")
    if seats < 2 or seats not in spec.seats:
        raise BadInput(
            f"A match of {spec.title} has 2 to {spec.seats[-1]} seats."
        )
    if not 1 <= games <= MAX_GAMES:
        raise BadInput(f"The number of games must be from 1 to {MAX_GAMES:,}.")
    if not 0 < timeout <= MAX_TIMEOUT:
        raise BadInput(
            f"The timeout must be above 0 and up to {MAX_TIMEOUT:,} seconds."
        )
    for option in options:
        if option not in spec.options:
            raise BadInput(f"{spec.title} has no option {quote(option)}.")


def _check_locally(entrants: Sequence[Entrant], jobs: int) -> None:
    for entrant in entrants:
        if isinstance(entrant, Command) and not shutil.which(entrant.words[0]):
            raise BadInput(
                f"There is no program '{printable(entrant.words[0])}' to run."
            )
        if jobs > 1:
            try:
                pickle.dumps(entrant)
            except (pickle.PickleError, AttributeError, TypeError) as error:
                raise BadInput(
                    f"The bot {quote(entrant.name)} cannot be sent to other "
                    f"processes, so use one job: {describe(error)}"
                ) from None


def _record_folder(path: StrPath) -> Path:
    folder = Path(path)
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("game-*.json")):
        raise BadInput(
            f"The folder '{printable(str(folder))}' already holds a match's "
            "records; choose another."
        )
    return folder


def _write(
    folder: Path,
    referee: Referee,
    played: Played,
    tally: Tally,
    total: int,
) -> None:
    lineup, deals = played.task
    bots = tuple(referee.entrants[entrant].name for entrant in lineup)
    for deal, game in zip(deals, played.games, strict=True):
        number = str(tally.number(lineup, deal)).zfill(len(str(total)))
        path = folder / f"game-{number}.json"
        catalog.write(Record(game, bots), path)
