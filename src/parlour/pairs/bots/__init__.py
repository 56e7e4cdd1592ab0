"""Computer players for Pairs, at four levels."""

from types import MappingProxyType

from parlour.core.chance import make_key
from parlour.core.text import choose
from parlour.pairs.bots.player import Level, PairsBot
from parlour.pairs.bots.strategy import bold, expert

_LEVELS = MappingProxyType(
    {
        "easy": Level(2, bold),
        "medium": Level(6, bold),
        "hard": Level(None, bold),
        "expert": Level(None, expert),
    }
)


def bot(
    level: str,
    *,
    seed: int | None = None,
    think_ms: float | None = None,
    rollouts: int | None = None,
) -> PairsBot:
    """Make a computer player.

    :param level: "easy", "medium", "hard" or "expert".
    :param seed: fixes its choices among equal cards; None leaves them secret.
    :param think_ms: ignored, since every level answers at once.
    :param rollouts: ignored likewise.
    :return: the bot; BadInput is raised for an unknown level.
    """
    return PairsBot(choose(_LEVELS, level, "level"), make_key(seed))
