"""100,000 random games over every rule set and seat count."""

import random
from functools import cache

from parlour import pairs
from parlour.pairs.cards import HIDDEN, REMOVED
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.rules import RULE_SETS, SEATS
from tests.support.agreement import play_checked

KINDS = (
    *(("qwirkle", rules, seats) for rules in RULE_SETS for seats in SEATS),
    *(
        ("pairs", rules, n)
        for rules in ("base", "classic")
        for n in range(1, 5)
    ),
)
# Listing moves in Python is the slow part; every move played is still judged.
_LISTS_COMPARED = 0.02


@cache
def _engine(rules: str, seats: int) -> Engine:
    return Engine(RULE_SETS[rules], seats)


def _play_pairs(rules: str, seats: int, seed: int) -> None:
    chance = random.Random(seed)
    cards = 2 * chance.randint(1, 6)
    deal = chance.choice(["fair", "course"])
    game = pairs.new_game(["A"] * seats, cards, rules, seed, deal)
    while not game.is_over:
        before, game = game, game.play(chance.choice(game.legal_moves()))
        found = sum(game.scores) - sum(before.scores)
        keeps_turn = found or game.up is not None
        assert game.turn == (before.turn + (not keeps_turn)) % seats, seed
        assert game.removed.bit_count() == 2 * sum(game.scores), seed
        if found:
            gone = game.removed ^ before.removed
            faces = {c for n, c in enumerate(game.cards) if gone >> n & 1}
            assert len(faces) == 1, seed
    board = game.view(None).cards
    assert (board.count(REMOVED), board.count(HIDDEN)) == (cards, 0), seed


def run(seeds: range) -> int:
    """Play and check one game for each seed; return how many."""
    for seed in seeds:
        name, rules, seats = KINDS[seed % len(KINDS)]
        if name == "pairs":
            _play_pairs(rules, seats, seed)
        else:
            play_checked(_engine(rules, seats), seats, seed, _LISTS_COMPARED)
    return len(seeds)
