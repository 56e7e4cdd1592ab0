"""Computer players for Pairs, at every level."""

from types import MappingProxyType
from typing import TYPE_CHECKING

from parlour.core.chance import make_shuffle_key
from parlour.core.spec import check_level

if TYPE_CHECKING:
    from parlour.pairs.bots.player import PairsBot

# On Elo's scale, as fitted by benchmarks/levels.py with level 1 set at 300.
LEVEL_RATINGS = MappingProxyType(
    {
        "1": 300,
        "2": 435,
        "3": 560,
        "4": 688,
        "5": 819,
        "6": 957,
        "7": 1071,
        "8": 1197,
        "9": 1326,
        "10": 1461,
        "11": 1603,
        "12": 1724,
        "easy": 497,
        "medium": 1030,
        "hard": 1674,
        "expert": 1724,
    }
)


def bot(
    level: str,
    *,
    seed: int | None = None,
    think_ms: float | None = None,
    rollouts: int | None = None,
) -> "PairsBot":
    """Make a computer player.

    :param level: "easy", "medium", "hard", "expert", or "1" to "12".
    :param seed: fixes its choices among equal cards; None leaves them secret.
    :param think_ms: ignored, since every level answers at once.
    :param rollouts: ignored likewise.
    :return: the bot; BadInput is raised for an unknown level.
    """
    # Imported late, so that a game between people starts sooner.
    from parlour.pairs.bots.player import LEVELS, PairsBot

    check_level(level, LEVELS)
    return PairsBot(LEVELS[level], make_shuffle_key(seed))
