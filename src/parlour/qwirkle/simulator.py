"""A game that changes in place, for bots that search."""

from __future__ import annotations

import copy
from random import Random
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from parlour.core.chance import make_shuffle_key
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.spec import check_level
from parlour.core.views import not_a_view
from parlour.qwirkle.bots.levels import LEVEL_NAMES, QUICK_LEVELS, bot
from parlour.qwirkle.ending import game_over
from parlour.qwirkle.engine.bridge import MOST_UNSEEN, Engine
from parlour.qwirkle.engine.capacity import check_view
from parlour.qwirkle.engine.jit.uses import Use
from parlour.qwirkle.engine.rules.packing import POINTS_SHIFT
from parlour.qwirkle.engine.rules.state import STEP
from parlour.qwirkle.engine.stepping import steps
from parlour.qwirkle.engine.stepping.calls import calls
from parlour.qwirkle.engine.stepping.past import Past
from parlour.qwirkle.engine.warmup import warm_up
from parlour.qwirkle.game import Game, View
from parlour.qwirkle.notation import Move, parse_move

MAX_PLAYOUTS = 10_000_000
# Scores must fit an integer array.
MAX_SCORE = 10**15
# One of `Simulator.moves()`, or a move of the library, or its notation.
AnyMove = SupportsIndex | Move | str
_LARGEST_MOVE = 2**63 - 1
_SEED_BITS = 63
# Both arrays grow when they must.
_USUAL_STEPS = 128
_USUAL_MOVES = 1024
# Ctrl-C is noticed between calls, so each plays no more games than this.
_PLAYOUTS_A_CALL = 100


class Simulator:
    """A fast, mutable game of Qwirkle, whose moves are integers.

    Given a view, it deals what is hidden. Use each from one thread at a time.
    """

    def __init__(self, start: Game | View, seed: int | None = None) -> None:
        if not isinstance(start, Game | View):
            raise not_a_view(start, "Qwirkle")
        view = start.view(start.turn) if isinstance(start, Game) else start
        check_view(view)
        _check_size(view)
        game = start if isinstance(start, Game) else start.sample(seed)
        self._chance = Random(make_shuffle_key(seed))
        warm_up(Use.SIMULATOR)
        self._engine = Engine.at(view, self._new_seed())
        self._engine.arrange(game.position, self._new_seed())
        self._states = self._engine.states
        self._steps = np.zeros(_USUAL_STEPS, STEP)
        self._past = Past(self._engine, view)
        self._is_over = view.is_over
        # Sets of seats, with a bit for each.
        self._unseen_seats = sum(
            1 << seat for seat in range(len(view.scores)) if seat != view.seat
        )
        self._unknown_seats = 0 if game is start else self._unseen_seats

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self._engine.turn

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores, by seat."""
        return self._engine.scores

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._is_over

    def moves(self) -> NDArray[np.int64]:
        """Return each legal move once, with the highest score first."""
        found = np.empty(_USUAL_MOVES, np.int64)
        while (count := calls().list_moves(self._states, found)) > len(found):
            found = np.empty(count, np.int64)
        return np.sort(found[:count])[::-1].copy()

    def points(self, move: AnyMove) -> int:
        """Return what a legal move would score, bonus included."""
        return self._legal(move) >> POINTS_SHIFT

    def notation(self, move: AnyMove) -> str:
        """Return a legal move as the text that `Game.play` takes."""
        packed, board = self._legal(move), self._past.board(self._steps)
        return str(self._engine.unpack(packed, board, ()))

    def choose(self, level: str) -> int:
        """Return the move that a level would play, without playing it."""
        try:
            number = QUICK_LEVELS[level]
        except (KeyError, TypeError):
            return self._choose_from_view(level)
        if move := calls().choose(self._states, self._steps, number):
            return move
        raise self._refusal()

    def play(self, move: AnyMove) -> None:
        """Play a move; one that is not legal raises IllegalMove."""
        if type(move) is not int or not 0 < move <= _LARGEST_MOVE:
            move = self._legal(move)
            calls().trust(self._states, move)
        outcome = calls().play(self._states, self._steps, move)
        if outcome == steps.GOES_ON:
            return
        if outcome == steps.ENDED:
            self._is_over = True
        elif outcome == steps.NO_ROOM:
            self._steps = np.resize(self._steps, 2 * len(self._steps))
            self.play(move)
        else:
            raise self._refusal()

    def undo(self) -> None:
        """Take back the latest move, and any deal since; else IllegalMove."""
        if not calls().undo(self._states, self._steps):
            raise IllegalMove("no_move", "There is no move to take back.")
        self._is_over = False

    def redeal(self) -> None:
        """Deal again the bag, and every hand but that of the first seat.

        That is the view's seat, or the one that was to move in the game.
        """
        calls().redeal(self._states, self._unseen_seats)

    def playouts(self, count: int, level: str = "medium") -> NDArray[np.int64]:
        """Play to the end `count` times; return the scores by playout and seat.

        Each shuffles the bag, and the hands that a view hid. The position is
        left as it was.
        """
        check_level(level, LEVEL_NAMES)
        if not (isinstance(count, int | np.integer) and count >= 0):
            raise BadInput("Give the playouts as a whole number from 0.")
        if count > MAX_PLAYOUTS:
            raise BadInput(f"One call plays at most {MAX_PLAYOUTS:,} playouts.")
        scores = np.zeros((count, self._engine.seats), np.int64)
        if level not in QUICK_LEVELS:
            for row in scores:
                row[:] = self._play_out_a_copy(level)
            return scores
        for first in range(0, count, _PLAYOUTS_A_CALL):
            calls().play_out(
                self._states,
                self._steps,
                QUICK_LEVELS[level],
                self._unknown_seats,
                scores[first : first + _PLAYOUTS_A_CALL],
            )
        scores += self._engine.score_offsets
        return scores

    def __copy__(self) -> Simulator:
        # Simulators that shared an engine would disagree about its position.
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.turn} to move"
        return f"<Simulator: {state}, scores {self.scores}>"

    def _new_seed(self) -> int:
        return self._chance.getrandbits(_SEED_BITS)

    def _legal(self, move: AnyMove) -> int:
        """Return a move as an integer, or raise IllegalMove."""
        if self._is_over:
            raise self._refusal()
        if isinstance(move, int | np.integer):
            packed = int(move)
            fits = 0 < packed <= _LARGEST_MOVE
            if not (fits and calls().is_legal(self._states, packed)):
                raise self._refusal()
            return packed
        parsed = parse_move(move)
        points = self._past.view(self._steps).points(parsed)
        return self._engine.pack(parsed, points)

    def _refusal(self) -> IllegalMove:
        if self._is_over:
            return game_over()
        return IllegalMove(
            "no_move", "That number is none of this position's moves()."
        )

    def _choose_from_view(self, level: str) -> int:
        """Ask a level that the engine cannot play by itself."""
        player = bot(level, seed=self._new_seed())
        if self._is_over:
            raise self._refusal()
        return self._legal(player.choose(self._past.view(self._steps)))

    def _play_out_a_copy(self, level: str) -> tuple[int, ...]:
        other = copy.copy(self)
        other._chance.seed(self._new_seed())
        other._engine.reseed(self._new_seed())
        calls().redeal(other._states, self._unknown_seats)
        while not other.is_over:
            other.play(other.choose(level))
        return other.scores


def _check_size(view: View) -> None:
    if sum(view.unseen) > MOST_UNSEEN:
        raise BadInput(f"A simulator takes at most {MOST_UNSEEN} hidden tiles.")
    if max(map(abs, view.scores)) > MAX_SCORE:
        raise BadInput(f"A simulator takes scores up to {MAX_SCORE:,}.")
