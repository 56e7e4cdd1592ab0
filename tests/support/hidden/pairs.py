"""What Pairs hides: the cards that have never been turned."""

import random
from dataclasses import replace


def redeal(game, seat, seed):
    shown = {card for step in game.history for card in step.move.cards}
    unseen = [n for n in range(len(game.cards)) if n not in shown]
    shuffled = random.Random(seed).sample(unseen, len(unseen))
    moved = dict(zip(unseen, shuffled, strict=True))
    cards = [game.cards[moved.get(n, n)] for n in range(len(game.cards))]
    return replace(game, cards=tuple(cards))
