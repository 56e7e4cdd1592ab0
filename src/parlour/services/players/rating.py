"""The arithmetic of ratings, and of choosing an opponent from one.

Ratings are OpenSkill's, on Elo's scale: 400 points are odds of ten to one.
The computer's levels never move, so a rating means the same on every server.
"""

import functools
import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from parlour import catalog


class Rating(NamedTuple):
    """A player's likely strength, and how far out that may be."""

    mu: float
    sigma: float


# A newcomer meets level 1, and is so little known that a strong one passes
# through the levels within ten games.
NEWCOMER = Rating(300.0, 800.0)
# The luck in one player's game. This much gives the model Elo's scale.
_BETA = 400 / math.log(10) / math.sqrt(2)
# How far a player's strength may move between two games. Without it a rating
# would set hard, and a child who improves could not climb.
_TAU = 20.0
# A long run of losses to level 1 must not dig a hole to climb out of.
_LOWEST = 100.0


def of_level(game: str, level: str) -> Rating:
    """Return the fixed rating of a named or numbered level; else BadInput."""
    return Rating(float(catalog.spec(game).level_rating(level)), 0.0)


def after_game(
    ratings: Sequence[Rating], places: Sequence[int]
) -> list[Rating]:
    """Return each seat's new rating. Place 0 is first; equal places draw."""
    # OpenSkill is never given a tie. Some of its versions rate one as a win
    # for the earlier seat, and others give joint winners less than third place.
    rate = functools.cache(_in_order)
    seats = sorted(
        range(len(ratings)),
        key=lambda seat: (places[seat], -ratings[seat].mu, ratings[seat].sigma),
    )
    rated = []
    for seat, own in enumerate(ratings):
        others = [ratings[other] for other in seats if other != seat]
        first = sum(place < places[seat] for place in places)
        # A shared place is worth the mean of the places that it spans.
        spanned = [
            rate(*others[:place], own, *others[place:])[place]
            for place in range(first, first + places.count(places[seat]))
        ]
        mu, sigma = map(fmean, zip(*spanned, strict=True))
        rated.append(Rating(max(mu, _LOWEST), sigma))
    return rated


def _in_order(*ratings: Rating) -> list[Rating]:
    """Return the new ratings of players who finished in the order given."""
    # Imported late, since nobody is rated until a game ends.
    from openskill.models import PlackettLuce

    # This model counts a full table as one game, and not as one for each rival.
    model = PlackettLuce(beta=_BETA, tau=_TAU)
    teams = [[model.rating(mu, sigma)] for mu, sigma in ratings]
    return [Rating(new.mu, new.sigma) for (new,) in model.rate(teams)]


def suggested_level(game: str, rating: Rating) -> str:
    """Return the numbered level that is the most even match for `rating`."""
    return catalog.spec(game).nearest_level(rating.mu)


def shown(rating: Rating) -> int:
    """Return the positive whole number that players see."""
    return round(max(rating.mu, _LOWEST))
