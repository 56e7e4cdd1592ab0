"""Computer players for Pairs, at every level."""

from typing import TYPE_CHECKING

from parlour.core.chance import make_shuffle_key
from parlour.core.spec import check_level

if TYPE_CHECKING:
    from parlour.pairs.bots.player import PairsBot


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
