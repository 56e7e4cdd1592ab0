"""Which puzzle a player gets next, and when a missed puzzle returns."""

import datetime
import hashlib
import math
from collections.abc import Sequence

from parlour.core.spec import NUMBERED_LEVELS
from parlour.review.findings import Puzzle
from parlour.storage.puzzles import Standing

_DAY_SECONDS = 86_400
# How long a puzzle stays away after each miss. The last gap repeats.
RETURN_DAYS = (1, 3, 7, 14, 30)
# The steps of level after a success and a miss. A miss counts double, so a
# player settles at solving two puzzles in three.
_UP, _DOWN = 0.5, 1.0
# The day's puzzle should be within most people's reach, and still a puzzle.
_DAILY_LEVELS = range(6, 11)


def after_try(standing: Standing, solved: bool, now: float) -> Standing:
    """Return a player's standing with a puzzle after a try.

    A try changes nothing once the puzzle is solved, or before it is due again.
    """
    if standing.solved or now < standing.due:
        return standing
    if solved:
        return standing._replace(solved=True)
    days = RETURN_DAYS[min(standing.misses, len(RETURN_DAYS) - 1)]
    due = now + days * _DAY_SECONDS
    return standing._replace(misses=standing.misses + 1, due=due)


def days_to_return(standing: Standing, now: float) -> int | None:
    """Return the days until a missed puzzle comes back, or 0 if it is due."""
    if standing.solved or not standing.misses:
        return None
    return max(0, math.ceil((standing.due - now) / _DAY_SECONDS))


def level_for(playing_level: int, standings: Sequence[Standing]) -> int:
    """Return a player's level at puzzles, which starts at `playing_level`."""
    level = float(playing_level)
    for standing in standings:
        if not standing.is_own:
            level += -_DOWN if standing.misses else _UP
            level = min(max(level, 1), len(NUMBERED_LEVELS))
    return int(level)


def next_for(
    standings: Sequence[Standing],
    shipped: Sequence[Puzzle],
    level: int,
    now: float,
) -> str | None:
    """Return the id of a player's next puzzle, or None if none is left.

    Their own puzzles that are due come first, then the shipped puzzles that are
    due, and then the new puzzle that is nearest to `level`.
    """
    known = {puzzle.id for puzzle in shipped}
    due = [
        each
        for each in standings
        if not each.solved
        and each.due <= now
        and (each.is_own or each.id in known)
    ]
    if due:
        return min(due, key=lambda each: (not each.is_own, each.due)).id
    met = {each.id for each in standings}
    # Ties go by id, which is a hash, so the kinds of puzzle come mixed.
    fresh = [
        (abs(puzzle.level - level), puzzle.id)
        for puzzle in shipped
        if puzzle.level and puzzle.id not in met
    ]
    return min(fresh)[1] if fresh else None


def of_the_day(shipped: Sequence[Puzzle], day: datetime.date) -> Puzzle:
    """Return a day's puzzle. No puzzle repeats until each has had a day."""
    suited = [puzzle for puzzle in shipped if puzzle.level in _DAILY_LEVELS]
    # `next_for` goes by id, so the days take another order. Otherwise a player
    # would keep getting a puzzle of the day that they had just solved.
    suited.sort(key=lambda puzzle: hashlib.sha256(puzzle.id.encode()).digest())
    return suited[day.toordinal() % len(suited)]
