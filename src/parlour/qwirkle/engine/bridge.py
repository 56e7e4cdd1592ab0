"""The bridge to the engine: views go in, and moves come out.

Compiled code checks no bounds, so all that enters is fitted to size here.
"""

import copy
import operator
from collections.abc import Sequence
from itertools import islice
from typing import Any, Self

import numpy as np

from parlour.core.views import contradiction
from parlour.qwirkle.board import AXES, Board, Cell
from parlour.qwirkle.engine.capacity import check_view
from parlour.qwirkle.engine.evaluation.opponent_model import CAREFUL, observe
from parlour.qwirkle.engine.evaluation.weights import Network, shipped_network
from parlour.qwirkle.engine.jit.backend import exported
from parlour.qwirkle.engine.rules import packing
from parlour.qwirkle.engine.rules.board import fits_on, put, put_move, rewind
from parlour.qwirkle.engine.rules.masks import KINDS, number_of
from parlour.qwirkle.engine.rules.state import (
    BAG_MASK,
    CELLS,
    CENTRE,
    STATE,
    WIDTH,
    Hands,
    State,
    States,
)
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move, Pass, Place, Replace, tiles_of
from parlour.qwirkle.past_moves import Past, unwind
from parlour.qwirkle.rules import FINISH_BONUS, RULE_SETS, Rules
from parlour.qwirkle.start import Position
from parlour.qwirkle.tiles import TILES, Tile

# A hand-edited bag is scaled down to about this many tiles.
MOST_UNSEEN = 180
_LARGEST_DEFICIT = 1000


class Engine:
    """One engine state, set up for a rule set and a number of seats."""

    def __init__(
        self,
        rules: Rules,
        seats: int,
        finish_bonus: bool = True,
        network: Network | None = None,
    ) -> None:
        self.rules, self.seats = rules, seats
        self.states: States = np.zeros(1, STATE)
        self.state["rules"] = (
            seats,
            rules.copies,
            rules.tiles_a_turn,
            rules.opens_with_set,
            rules.shuffles_back,
            (rules.idle_rounds or 0) * seats,
            FINISH_BONUS * bool(finish_bonus),
        )
        self.state["networks"][0] = (
            network or shipped_network(rules.name, seats)
        ).record
        # The engine keeps scores small; adding these gives the true ones.
        self.score_offsets = (0,) * seats
        if rules.size:
            walls = self.state["board"]["cells"]["wall"]
            for side in (-1, rules.size):
                for n in range(rules.size):
                    walls[self._number(Cell(side, n))] = True
                    walls[self._number(Cell(n, side))] = True

    @classmethod
    def at(
        cls,
        view: View,
        seed: int,
        network: Network | None = None,
        impartial: bool = False,
    ) -> Self:
        """Return an engine at the position of `view`, or raise BadInput.

        If `impartial`, nobody is taken for greedy, however they have played.
        """
        check_view(view)
        rules, seats = RULE_SETS[view.rules], len(view.scores)
        engine = cls(rules, seats, view.finish_bonus, network)
        engine._load(view, seed, impartial)
        return engine

    @property
    def state(self) -> State:
        """The record that compiled code works on; only engine/ reads it."""
        return self.states[0]

    @property
    def turn(self) -> int:
        """The seat to move."""
        return int(self._hands["turn"])

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return bool(self._hands["over"])

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores, by seat."""
        own = self._hands["score"].tolist()
        return tuple(map(operator.add, own, self.score_offsets))

    @property
    def hand(self) -> tuple[Tile, ...]:
        """The tiles of the seat to move, sorted."""
        numbers = np.repeat(np.arange(KINDS), self._hands["held"][self.turn])
        return tuple(TILES[number] for number in numbers.tolist())

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of tiles in each hand."""
        return tuple(self._hands["size"][: self.seats].tolist())

    @property
    def unseen(self) -> tuple[int, ...]:
        """For each of TILES, how many the seat to move cannot see."""
        loose = self.state["board"]["loose"]
        return tuple((loose - self._hands["held"][self.turn]).tolist())

    @property
    def bag_size(self) -> int:
        """The number of tiles in the bag."""
        return int(self._hands["back"] - self._hands["front"])

    def bag(self, whole: bool = False) -> list[Tile]:
        """Return the bag in order; if `whole`, as it was before the deal."""
        hands = self._hands
        slots = np.arange(0 if whole else hands["front"], hands["back"])
        return [TILES[n] for n in hands["bag"][slots & BAG_MASK].tolist()]

    def copy(self) -> Self:
        """Return an engine at the same position, to play on alone."""
        other = copy.copy(self)
        other.states = self.states.copy()
        return other

    def reseed(self, seed: int) -> None:
        """Fix the choices that are made by lot."""
        self.state["random"][0] = seed

    def arrange(self, position: Position, seed: int) -> None:
        """Put the hidden tiles of the loaded view where `position` has them.

        `seed` fixes the shuffles that follow an exchange.
        """
        for seat, hand in enumerate(position.hands):
            self.hold(seat, list(hand))
        bag = [number_of(tile) for tile in position.bag]
        self._hands["bag"][: len(bag)] = bag
        self._hands["random"][0] = seed
        if self.rules.idle_rounds:
            self._hands["idle"] = position.idle

    def hold(self, seat: int, hand: Sequence[Tile]) -> None:
        """Make these tiles the whole hand of `seat`."""
        hands, numbers = self._hands, [number_of(tile) for tile in hand]
        hands["held"][seat] = np.bincount(numbers, minlength=KINDS)
        hands["mask"][seat] = sum(1 << number for number in set(numbers))
        hands["size"][seat] = len(hand)

    def pack(self, move: Move, points: int) -> int:
        """Return a legal move as the engine holds it."""
        if isinstance(move, Place):
            first, last = move.tiles[0][0], move.tiles[-1][0]
            packed = self._number(first) << packing.CELL_SHIFT
            packed |= (first.row != last.row) << packing.AXIS_SHIFT
            packed |= min(points, packing.MAX_POINTS) << packing.POINTS_SHIFT
        else:
            packed = packing.TRADE
        tiles = tiles_of(move)
        for index, tile in enumerate(tiles):
            packed |= number_of(tile) << packing.TILE_BITS * index
        return packed + len(tiles) * packing.ONE_TILE

    def unpack(self, packed: int, board: Board, hand: Sequence[Tile]) -> Move:
        """Return the move that `packed` is, with this board and hand."""
        packed = int(packed)
        count = packed >> packing.COUNT_SHIFT & packing.COUNT_MASK
        tiles = [
            TILES[packed >> packing.TILE_BITS * index & packing.TILE_MASK]
            for index in range(count)
        ]
        if packed & packing.TRADE:
            # Rules that have no pass have a player replace a tile instead.
            if not tiles and not self.rules.shuffles_back:
                tiles = list(hand[:1])
            return Replace(tuple(tiles)) if tiles else Pass()
        number = packed >> packing.CELL_SHIFT & packing.CELL_MASK
        cell = self._cell(number, board)
        axis, placed = AXES[packed >> packing.AXIS_SHIFT & 1], []
        for tile in tiles:
            while cell in board:
                cell = cell.step(axis, 1)
            placed.append((cell, tile))
            cell = cell.step(axis, 1)
        return Place(tuple(placed))

    @property
    def _hands(self) -> Hands:
        return self.state["hands"]

    def _number(self, cell: Cell) -> int:
        origin = self.rules.opening_cell
        down, across = cell[0] - origin.row, cell[1] - origin.column
        return (CENTRE + down * WIDTH + across) % CELLS

    def _cell(self, number: int, board: Board) -> Cell:
        """Return the cell with this number that is nearest to the layout."""
        middle = self.rules.opening_cell
        if board:
            middle = Cell(*(side[len(side) // 2] for side in board.bounds()))
        gap = (number - self._number(middle) + CELLS // 2) % CELLS - CELLS // 2
        down, across = divmod(gap + WIDTH // 2, WIDTH)
        return Cell(middle.row + down, middle.column + across - WIDTH // 2)

    def _load(self, view: View, seed: int, impartial: bool) -> None:
        self.reseed(seed)
        self._load_tiles(view)
        self._load_scores(view.scores)
        hands = self._hands
        hands["turn"], hands["over"] = view.turn, view.is_over
        hands["odds"], hands["greed"] = 1, CAREFUL if impartial else 0
        earlier = dict(view.board.items())
        self._load_log(list(unwind(view, earlier)))
        cells = sorted(view.board, key=lambda cell: (cell not in earlier, cell))
        laid = [(self._number(c), number_of(view.board[c])) for c in cells]
        table = np.array(laid, np.int64).reshape(-1, 2)
        if not _rebuild(self.state, table, len(earlier)):
            raise contradiction("the board holds a line that is not legal")

    def _load_tiles(self, view: View) -> None:
        """Fill the hands and the bag; the hidden ones in no real order."""
        hands, board = self._hands, self.state["board"]
        unseen, total = view.unseen, sum(view.unseen)
        if total > MOST_UNSEEN:
            unseen = tuple(-(-n * MOST_UNSEEN // total) for n in unseen)
        hidden = [TILES[n] for n in np.repeat(np.arange(KINDS), unseen)]
        # `_rebuild` takes the tiles on the board out of these again.
        every = [*map(number_of, [*hidden, *view.hand, *view.board.values()])]
        board["loose"] = np.bincount(every, minlength=KINDS)
        board["loose_mask"] = sum(1 << tile for tile in set(every))
        board["loose_count"] = len(every)
        rest = reversed(hidden)
        for seat, size in enumerate(view.hand_sizes):
            is_own = seat == view.seat
            self.hold(seat, view.hand if is_own else [*islice(rest, size)])
        bag = [*map(number_of, rest)]
        hands["bag"][: len(bag)] = bag
        hands["front"], hands["back"] = 0, len(bag)

    def _load_scores(self, scores: Sequence[int]) -> None:
        own = [max(each - max(scores), -_LARGEST_DEFICIT) for each in scores]
        self._hands["score"][: self.seats] = own
        self.score_offsets = tuple(map(operator.sub, scores, own))

    def _load_log(self, past: Sequence[Past]) -> None:
        """Fill the log from moves that come latest first."""
        log = self.state["log"]
        log["count"] = self.state["stepping"]["logged"] = len(past)
        log["seats"][: len(past)] = [seen.seat for seen, _, _ in past[::-1]]
        log["moves"][: len(past)] = [
            self.pack(place, seen.points)
            if place
            else packing.TRADE + count * packing.ONE_TILE
            for seen, place, count in past[::-1]
        ]
        self._hands["idle"] = next(
            (n for n, move in enumerate(past) if move.place), len(past)
        )


@exported
def _rebuild(s: State, laid: Any, earlier: int) -> bool:
    """Lay out each (cell, tile) of `laid`, or say that one does not fit.

    All but the first `earlier` are then played again as the moves of `s.log`,
    for the opponent model to watch.
    """
    for index in range(len(laid)):
        at, tile = laid[index, 0], laid[index, 1]
        cell = s.board.cells[at]
        if cell.taken or not fits_on(cell) >> tile & 1:
            return False
        put(s.board, at, tile)
    rewind(s.board, earlier)
    for index in range(s.log.count):
        move = s.log.moves[index]
        observe(s, s.log.seats[index], move)
        if not move & packing.TRADE:
            put_move(s.board, move)
    return True
