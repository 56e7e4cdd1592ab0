"""Every level, behind one small interface."""

from __future__ import annotations

from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING

from parlour.core.chance import make_shuffle_key
from parlour.core.errors import BadInput
from parlour.core.files import StrPath
from parlour.core.spec import check_budget, check_level
from parlour.core.views import not_a_view
from parlour.qwirkle.bots import simple
from parlour.qwirkle.bots.budget import Budget
from parlour.qwirkle.bots.learner import Learner
from parlour.qwirkle.bots.option import Option
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move

if TYPE_CHECKING:
    from parlour.qwirkle.engine.bridge import Engine
    from parlour.qwirkle.engine.evaluation.weights import Network

# The engine's numbers for the levels that it can play.
EASY, MEDIUM, UNSEARCHED, HARD, EXPERT = range(5)
ENGINE_LEVELS = MappingProxyType(
    {
        "easy": EASY,
        "medium": MEDIUM,
        "hard": HARD,
        "expert": EXPERT,
        "greedy": MEDIUM,
        "10": MEDIUM,
        # `hard` itself would be too long a step up from level 10.
        "11": UNSEARCHED,
        "12": EXPERT,
    }
)
# The levels that the engine plays with no clock, and so without Python.
QUICK_LEVELS = MappingProxyType(
    {name: level for name, level in ENGINE_LEVELS.items() if level != EXPERT}
)
# The levels that need no compiled code. benchmarks/levels.py measures them.
SIMPLE_LEVELS = MappingProxyType(
    {
        "easy": simple.easy,
        "medium": simple.medium,
        "greedy": simple.medium,
        "1": Learner(0.36).choose,
        "2": Learner(0.437).choose,
        "3": Learner(0.512).choose,
        "4": Learner(0.579).choose,
        "5": Learner(0.645).choose,
        "6": Learner(0.711).choose,
        "7": Learner(0.778).choose,
        "8": Learner(0.852).choose,
        "9": Learner(0.94).choose,
        "10": simple.medium,
    }
)
LEVEL_NAMES = (*ENGINE_LEVELS, *SIMPLE_LEVELS)
# On Elo's scale, as fitted by benchmarks/levels.py with level 1 set at 300.
LEVEL_RATINGS = MappingProxyType(
    {
        "1": 300,
        "2": 438,
        "3": 597,
        "4": 758,
        "5": 939,
        "6": 1092,
        "7": 1241,
        "8": 1404,
        "9": 1571,
        "10": 1712,
        "11": 1902,
        "12": 1981,
        "easy": 985,
        "medium": 1712,
        "greedy": 1712,
        "hard": 1927,
        "expert": 1981,
    }
)
_SEED_BYTES = 7
# Odd and large, so that the streams of successive turns are far apart.
_TURN_STRIDE = 0x2545F491


@dataclass(frozen=True)
class Bot:
    """A computer player. Its choice depends on its seed and the view alone."""

    _level: str
    _seed: int
    _think_ms: float | None
    _rollouts: int | None
    # None stands for the shipped one that suits each view.
    _network: Network | None = None
    # Whether to take nobody for greedy, and so everyone for an equal.
    _impartial: bool = False

    def choose(self, view: View) -> Move:
        """Return this level's move for the seat whose view this is."""
        _check_turn(view)
        if self._level in SIMPLE_LEVELS:
            return SIMPLE_LEVELS[self._level](view, self._turn_seed(view))
        return self._choose_in_engine(view)

    def rank(self, view: View, including: Move | None = None) -> list[Option]:
        """Return the expert's leading moves, and `including`, best first."""
        from parlour.qwirkle.bots import expert

        _check_turn(view)
        engine, budget = self._take_up(view, EXPERT)
        return expert.rank(engine, view, budget, including)

    def play_out(self, view: View, move: Move) -> Option:
        """Judge one move at two seats with an empty bag, by best play."""
        from parlour.qwirkle.bots import endgame

        engine, budget = self._take_up(view, EXPERT)
        return endgame.judge(engine, view, move, budget)

    def _choose_in_engine(self, view: View) -> Move:
        from parlour.qwirkle.bots import expert
        from parlour.qwirkle.engine import queries

        level = ENGINE_LEVELS[self._level]
        engine, budget = self._take_up(view, level)
        if level == EXPERT:
            packed = expert.choose(engine, view, budget)
        else:
            packed = queries.choose(engine, level)
        return engine.unpack(packed, view.board, view.hand)

    def _turn_seed(self, view: View) -> int:
        return self._seed + len(view.history) * _TURN_STRIDE

    def _take_up(self, view: View, level: int) -> tuple[Engine, Budget]:
        from parlour.qwirkle.engine.bridge import Engine
        from parlour.qwirkle.engine.jit.uses import Use
        from parlour.qwirkle.engine.loading import load

        load(Use.EXPERT if level == EXPERT else Use.HARD)
        budget = Budget(self._think_ms, self._rollouts)
        # An engine costs little to make, and one each is safe across threads.
        seed = self._turn_seed(view)
        return Engine.at(view, seed, self._network, self._impartial), budget


def _check_turn(view: View) -> None:
    if not isinstance(view, View):
        raise not_a_view(view, "Qwirkle")
    if not view.to_move:
        raise BadInput("It is not this seat's turn, so it has no move.")


def bot(
    level: str,
    *,
    seed: int | None = None,
    think_ms: float | None = None,
    rollouts: int | None = None,
    network: StrPath | None = None,
) -> Bot:
    """Return `easy`, `medium` (or `greedy`), `hard`, `expert` or "1" to "12".

    The expert thinks for `think_ms` or for `rollouts`, whichever ends first.
    With a seed and no `think_ms`, a bot always makes the same choice.
    `network` is a file from `parlour train`, for `hard` or the expert.
    """
    check_level(level, LEVEL_NAMES)
    check_budget(think_ms, rollouts)
    stream = int.from_bytes(make_shuffle_key(seed)[:_SEED_BYTES])
    if network is None:
        return Bot(level, stream, think_ms, rollouts)
    if level in SIMPLE_LEVELS:
        raise BadInput(
            f"The level '{level}' uses no network; only 11, hard and expert do."
        )
    from parlour.qwirkle.engine.evaluation.weights import read_network

    return Bot(level, stream, think_ms, rollouts, read_network(network))


def coach(rollouts: int) -> Bot:
    """Return an expert that takes nobody for greedy, for reviews."""
    return Bot("expert", 0, None, rollouts, _impartial=True)
