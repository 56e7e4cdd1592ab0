"""Building and playing games for tests."""

import random
from importlib import import_module
from pathlib import Path

import pytest

from parlour import catalog
from parlour.core.chance import make_shuffle_key
from parlour.core.linked_list import LinkedList
from parlour.qwirkle.game import begin
from parlour.qwirkle.notation import Place, parse_placed
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.start import Position, build_board
from parlour.qwirkle.tiles import parse_tile

DATA = Path(__file__).parents[1] / "data"
PUBLIC = Path(__file__).parents[3] / "shared" / "public"
NAMES = ("A", "B", "C", "D")
EVERY_RULE_SET = [
    (spec.name, rules)
    for spec in catalog.GAMES.values()
    for rules in spec.rule_sets
]
needs_public = pytest.mark.skipif(
    not PUBLIC.is_dir(), reason="other programs' files are not at ../shared"
)


def seat_counts(name):
    """Return the numbers of players, from two to four, that a game seats."""
    return [seats for seats in (2, 3, 4) if seats in catalog.spec(name).seats]


def tiles(text):
    return LinkedList.of(map(parse_tile, text.split()))


def built(board, *hands, bag="", rules="official", scores=None, **options):
    """Return a Qwirkle game that starts from the position described."""
    position = Position(
        board=build_board(RULE_SETS[rules], map(parse_placed, board.split())),
        hands=tuple(map(tiles, hands)),
        bag=tiles(bag),
        scores=scores or (0,) * len(hands),
        turn=options.pop("turn", 0),
    )
    return begin(
        NAMES[: len(hands)], rules, position, make_shuffle_key(0), **options
    )


def random_game(name, rules, seats, seed):
    """Yield a game at its start and after each random move."""
    chance = random.Random(seed)
    game = catalog.spec(name).new_game(NAMES[:seats], rules=rules, seed=seed)
    yield game
    while not game.is_over:
        moves = game.legal_moves()
        placements = [move for move in moves if isinstance(move, Place)]
        mostly = placements if placements and chance.random() < 0.8 else moves
        game = game.play(chance.choice(mostly))
        yield game


def position_in(view):
    """Return the JSON of a view, without what it says of earlier moves."""
    past = ("history", "last_qwirkles")
    return {k: v for k, v in view.to_json().items() if k not in past}


def with_hidden_shuffled(game, seat, seed=0):
    """Return `game` with all that `seat` has never seen dealt afresh."""
    hidden = import_module(f"tests.support.hidden.{game.name}")
    return hidden.redeal(game, seat, seed)
