"""Random Qwirkle games in the engine and under the Python rules at once."""

import random
from collections import Counter

from parlour.qwirkle.bots.twin import Twin
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.rules.generate import EVERY_MOVE, mover_moves
from parlour.qwirkle.engine.rules.packing import PASS, POINTS_SHIFT
from parlour.qwirkle.game import Game
from parlour.qwirkle.judge import check_lines
from parlour.qwirkle.moves import replace_limit
from parlour.qwirkle.notation import Place, Replace
from parlour.qwirkle.tiles import TILES

_NAMES = ("A", "B", "C", "D")
_TRADING = 0.05


def listed(engine: Engine) -> list[int]:
    """Return all the placements that the engine offers the mover."""
    end = mover_moves(engine.state, 0, EVERY_MOVE)
    return engine.state["moves"]["all"][:end].tolist()


def play_checked(
    engine: Engine, seats: int, seed: int, compared: float
) -> Game:
    """Play a random game; compare whole move lists on a share of its turns.

    The twin compares the score, the turn and the ending after every move.
    """
    chance, twin = random.Random(seed), Twin(engine, _NAMES[:seats], seed)
    while not twin.game.is_over:
        moves, now = listed(engine), twin.game.position
        if chance.random() < compared:
            _compare_lists(twin, moves)
        hand = list(now.hands[now.turn])
        most = min(replace_limit(engine.rules, len(now.bag)), len(hand))
        if most and now.board and (not moves or chance.random() < _TRADING):
            tiles = chance.sample(hand, chance.randint(1, most))
            moves = [engine.pack(Replace(tuple(tiles)), 0)]
        twin.play(chance.choice(moves or [PASS]))
    now = twin.game.position
    tiles = Counter([*now.board.values(), *now.off_board()])
    assert tiles == Counter(TILES * engine.rules.copies), seed
    for cell in now.board:
        check_lines(now.board, cell)
    return twin.game


def _compare_lists(twin: Twin, packed: list[int]) -> None:
    view = twin.game.view(twin.game.turn)
    ours = Counter((twin.move(move), move >> POINTS_SHIFT) for move in packed)
    placements = [m for m in view.legal_moves() if isinstance(m, Place)]
    assert ours == Counter((m, view.points(m)) for m in placements), twin.game
