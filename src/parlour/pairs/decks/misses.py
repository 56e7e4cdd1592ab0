"""Which pairs each player could have taken, and did not."""

from collections import Counter
from dataclasses import dataclass, field

from parlour.pairs.game import Game
from parlour.pairs.rules import RULE_SETS


@dataclass
class Effort:
    """How one seat played."""

    turns: int = 0
    # By face.
    misses: Counter[str] = field(default_factory=Counter)


def efforts(game: Game) -> list[Effort]:
    """Count turns and misses. Turning a card blindly is luck, and no miss.

    :param game: the game.
    :return: for each seat, its turns, and how often it turned a card whose
        partner had been shown and then chose another.
    """
    found = [Effort() for _ in game.players]
    one_at_a_time = RULE_SETS[game.rules].cards_a_move == 1
    turned = [(s.seat, c) for s in reversed(game.log) for c in s.move.cards]
    shown: set[int] = set()
    for (seat, first), (_, second) in zip(
        turned[::2], turned[1::2], strict=False
    ):
        found[seat].turns += 1
        # Those whose faces the player could know when choosing a partner.
        known = {first} if one_at_a_time else {first, second} & shown
        if game.cards[first] != game.cards[second]:
            found[seat].misses.update(
                game.cards[card].face
                for card in known
                if game.cards[card] in (game.cards[c] for c in shown - {card})
            )
        shown |= {first, second}
    return found
