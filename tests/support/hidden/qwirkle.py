"""What Qwirkle hides: the bag, the other hands and the shuffles to come."""

import random
from dataclasses import replace

from parlour.core.chance import make_shuffle_key
from parlour.core.linked_list import LinkedList


def redeal(game, seat, seed):
    now = game.position
    pool = [*now.bag]
    pool += [t for n, hand in enumerate(now.hands) if n != seat for t in hand]
    random.Random(seed).shuffle(pool)
    hands = tuple(
        hand if n == seat else LinkedList.of([pool.pop() for _ in hand])
        for n, hand in enumerate(now.hands)
    )
    position = replace(now, hands=hands, bag=LinkedList.of(pool))
    return replace(
        game, position=position, shuffle_key=make_shuffle_key(seed + 1)
    )
