"""A whole match: checked, spread over workers, and added up."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

from parlour import catalog
from parlour.arena.entrants import (
    Contender,
    PythonBot,
    enter_all,
    move_timeout,
)
from parlour.arena.folders import log_folder, record_folder, write_records
from parlour.arena.referee import Played, Referee
from parlour.arena.results import Result
from parlour.arena.schedule import Schedule, lineups
from parlour.arena.sprt import Sprt
from parlour.arena.tally import Tally
from parlour.arena.trials import check_locally, try_loading
from parlour.arena.workers import LostWorker, job_count, mapper
from parlour.core.chance import check_seed, make_shuffle_key
from parlour.core.errors import BadInput
from parlour.core.files import StrPath
from parlour.core.spec import GameSpec, check_budget
from parlour.core.text import quote

DEFAULT_GAMES = 100
# The most games that a sequential test plays, unless it is told.
DEFAULT_SPRT_GAMES = 1_000_000
MAX_BOTS = 100
MAX_GAMES = 10**12


class MatchInterrupted(KeyboardInterrupt):
    """Ctrl-C during a match; `result` holds the whole deals played so far."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def play_match(
    game: str,
    bots: Sequence[Contender],
    *,
    rules: str | None = None,
    seats: int = 2,
    games: int | None = None,
    seed: int | None = None,
    think_ms: float | None = None,
    rollouts: int | None = None,
    timeout: float | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    records: StrPath | None = None,
    progress: Callable[[int, int], object] | None = None,
    sprt: Sprt | bool = False,
    log: StrPath | None = None,
    replay: int | None = None,
    watch: Callable[[Result], object] | None = None,
    **options: Any,
) -> Result:
    """Play at least `games` games, each deal from every seat.

    A bot is a level with any options, `cmd:COMMAND`, `py:FILE:NAME`, an object
    with `choose(view)`, or a class or function that makes one for each game.
    `sprt` ends the match as soon as that test is settled. `progress` is told
    the games played and planned, and `watch` the result so far. `options` go
    to the game's `new_game`, and the rest are the flags of `parlour arena`.
    Ctrl-C raises MatchInterrupted.
    """
    spec = catalog.spec(game)
    check_budget(think_ms, rollouts)
    timeout = move_timeout(timeout, think_ms)
    if games is None:
        games = DEFAULT_SPRT_GAMES if sprt else DEFAULT_GAMES
    _check_terms(spec, bots, seats, games, options)
    test = _test(sprt, len(bots))
    seatings = lineups(len(bots), seats)
    deals = range(math.ceil(games / len(seatings)))
    if replay is not None:
        deals, test = _deal_of(replay, len(seatings), seed), None
    seed = int.from_bytes(os.urandom(4)) if seed is None else check_seed(seed)
    referee = Referee(
        token=make_shuffle_key(None),
        game=game,
        rules=spec.rule_sets[0] if rules is None else rules,
        options=options,
        entrants=enter_all(spec, bots, think_ms, rollouts),
        seats=seats,
        # Hashed, so that matches with neighbouring seeds share no deal.
        first_seed=int.from_bytes(make_shuffle_key(seed)[:8]) >> 2,
        first_deal=deals.start,
        timeout=timeout,
        keep_games=records is not None,
    )
    # The game itself refuses bad rules and options, before any worker starts.
    referee.deal(seatings[0], 0)
    total = len(deals) * len(seatings)
    jobs = min(job_count(jobs), total)
    if scheduler is None:
        check_locally(referee.entrants, jobs)
    entrants = tuple(
        try_loading(each, timeout) if isinstance(each, PythonBot) else each
        for each in referee.entrants
    )
    referee = replace(referee, entrants=entrants)
    folder = None if records is None else record_folder(records)
    if log is not None:
        referee = replace(referee, logs=log_folder(log))
    names = [entrant.name for entrant in referee.entrants]
    schedule = Schedule(seatings, deals, jobs)
    tally = Tally(names, seatings, test)
    seconds = 0.0

    def so_far() -> Result:
        return Result(
            game=game,
            rules=referee.rules,
            seats=seats,
            seed=seed,
            games=tally.games,
            seconds=seconds,
            stalled=tally.stalled,
            players=tally.standings(),
            head_to_head=tally.head_to_head(),
            sprt=tally.sprt(),
            seconds_a_move=tally.seconds_a_move(),
        )

    workers = mapper(jobs, scheduler, start=referee.warm_up, stop=referee.close)
    try:
        if scheduler is None and jobs > 1:
            # Compile once here, and not in every worker at the same time.
            referee.warm_up()
        with workers as run:
            if progress:
                progress(0, total)
            began = time.perf_counter()
            for tasks in _rounds(
                run(referee.play, schedule), schedule, progress
            ):
                needed = tally.needed(tasks)
                if folder:
                    for played in needed:
                        last_game = deals.stop * len(seatings)
                        write_records(folder, played, names, last_game)
                tally.add(needed)
                seconds = time.perf_counter() - began
                if watch:
                    watch(so_far())
                if tally.is_settled:
                    break
    except KeyboardInterrupt:
        raise MatchInterrupted(replace(so_far(), interrupted=True)) from None
    except LostWorker as error:
        raise LostWorker(
            f"{error} A bot given as an object may have crashed it, after "
            f"game {tally.games:,} of seed {seed}."
        ) from None
    return so_far()


def _rounds(
    finished: Iterable[Played],
    schedule: Schedule,
    progress: Callable[[int, int], object] | None,
) -> Iterator[list[Played]]:
    """Gather tasks into rounds, in which every lineup has the same deals."""
    tasks, games = [], 0
    for played in finished:
        schedule.note(played.task, played.seconds)
        tasks.append(played)
        games += len(played.task.games)
        if progress:
            progress(games, schedule.games)
        if schedule.ends_round(played.task):
            yield tasks
            tasks = []


def _check_terms(
    spec: GameSpec,
    bots: Sequence[Contender],
    seats: int,
    games: int,
    options: dict[str, Any],
) -> None:
    """Raise BadInput unless the game can be played on these terms."""
    if isinstance(bots, str) or not 2 <= len(bots) <= MAX_BOTS:
        raise BadInput(f"A match takes 2 to {MAX_BOTS} bots.")
    if seats < 2 or seats not in spec.seats:
        raise BadInput(
            f"A match of {spec.title} has 2 to {spec.seats[-1]} seats."
        )
    if not (isinstance(games, Real) and 1 <= games <= MAX_GAMES):
        raise BadInput(f"The number of games must be from 1 to {MAX_GAMES:,}.")
    for option in options:
        if option not in spec.options:
            raise BadInput(f"{spec.title} has no option {quote(option)}.")


def _test(sprt: Sprt | bool, bots: int) -> Sprt | None:
    if not sprt:
        return None
    if bots != 2:
        raise BadInput(f"A sequential test compares 2 bots, not {bots}.")
    if sprt is True:
        return Sprt()
    if not isinstance(sprt, Sprt):
        raise BadInput("Give the test as True, or as Sprt(elo0, elo1).")
    return sprt


def _deal_of(game: int, games_a_deal: int, seed: int | None) -> range:
    if seed is None:
        raise BadInput("To replay a game, give its match's seed too.")
    if not 1 <= game <= MAX_GAMES:
        raise BadInput(f"The game to replay must be from 1 to {MAX_GAMES:,}.")
    deal = (game - 1) // games_a_deal
    return range(deal, deal + 1)
