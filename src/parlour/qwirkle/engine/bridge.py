"""The bridge to the engine: views go in, and moves come out.

Compiled code checks no bounds, so all that enters is fitted to size here.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from parlour.core.errors import BadInput
from parlour.qwirkle.board import AXES, Cell
from parlour.qwirkle.engine.evaluation.opponent_model import CAREFUL
from parlour.qwirkle.engine.evaluation.weights import Network, shipped_network
from parlour.qwirkle.engine.history import Past, unwind
from parlour.qwirkle.engine.loading import rebuild
from parlour.qwirkle.engine.rules import packing
from parlour.qwirkle.engine.rules.masks import KINDS, number_of
from parlour.qwirkle.engine.rules.state import CENTRE, STATE, WIDTH, State
from parlour.qwirkle.notation import Move, Pass, Place, Replace, tiles_of
from parlour.qwirkle.rules import FINISH_BONUS, Rules
from parlour.qwirkle.tiles import TILES, Tile
from parlour.qwirkle.view import View

# A hand-edited bag is scaled down to about this many tiles.
_MOST_UNSEEN = 180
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
        self.rules = rules
        self.state: State = np.zeros(1, STATE)[0]
        self.state["rules"] = (
            seats,
            rules.copies,
            rules.tiles_a_turn,
            rules.opens_with_set,
            rules.shuffles_back,
            (rules.idle_rounds or 0) * seats,
            FINISH_BONUS * finish_bonus,
        )
        self.state["network"] = (
            network or shipped_network(rules.name, seats)
        ).record
        # The cell that the engine's CENTRE stands for.
        self._origin = rules.opening_cell
        if rules.size:
            walls = self.state["board"]["cells"]["wall"]
            for side in (-1, rules.size):
                for n in range(rules.size):
                    walls[self._number(Cell(side, n))] = True
                    walls[self._number(Cell(n, side))] = True

    def load(self, view: View, seed: int, impartial: bool = False) -> None:
        """Take up the position in `view`, whose seat must be to move.

        If `impartial`, nobody is taken for greedy, however they have played.
        """
        if view.is_over or view.seat != view.turn:
            raise BadInput("It is not this seat's turn, so it has no move.")
        self._origin = self.rules.opening_cell
        if view.board and not self.rules.size:
            rows, columns = view.board.bounds()
            self._origin = Cell(
                rows[len(rows) // 2], columns[len(columns) // 2]
            )
        self.state["random"][0] = seed
        self._load_tiles(view)
        self.state["hands"]["greed"] = CAREFUL if impartial else 0
        earlier = dict(view.board.items())
        self._load_log(list(unwind(view, earlier)))
        laid = [
            (self._number(c), number_of(t)) for c, t in sorted(earlier.items())
        ]
        rebuild(self.state, np.array(laid, np.int64).reshape(-1, 2))

    def hold(self, seat: int, hand: Sequence[int]) -> None:
        """Make the tiles with these numbers the whole hand of `seat`."""
        hands = self.state["hands"]
        hands["held"][seat] = np.bincount(hand, minlength=KINDS)
        hands["mask"][seat] = sum(1 << tile for tile in set(hand))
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

    def unpack(
        self, packed: int, board: Mapping[Cell, Tile], hand: tuple[Tile, ...]
    ) -> Move:
        """Return the move that `packed` is, with this board and hand."""
        packed = int(packed)
        count = packed >> packing.COUNT_SHIFT & packing.COUNT_MASK
        tiles = [
            TILES[packed >> packing.TILE_BITS * index & packing.TILE_MASK]
            for index in range(count)
        ]
        if packed & packing.TRADE:
            if tiles or not self.rules.shuffles_back:
                return Replace(tuple(tiles) or hand[:1])
            return Pass()
        cell = self._cell(packed >> packing.CELL_SHIFT & packing.CELL_MASK)
        axis, placed = AXES[packed >> packing.AXIS_SHIFT & 1], []
        for tile in tiles:
            while cell in board:
                cell = cell.step(axis, 1)
            placed.append((cell, tile))
            cell = cell.step(axis, 1)
        return Place(tuple(placed))

    def _number(self, cell: Cell) -> int:
        down, across = cell[0] - self._origin[0], cell[1] - self._origin[1]
        return CENTRE + down * WIDTH + across & packing.CELL_MASK

    def _cell(self, number: int) -> Cell:
        down, across = divmod(number - CENTRE + WIDTH // 2, WIDTH)
        return Cell(
            self._origin[0] + down, self._origin[1] + across - WIDTH // 2
        )

    def _load_tiles(self, view: View) -> None:
        """Fill the hands and the bag; the hidden ones in no real order."""
        hands, board = self.state["hands"], self.state["board"]
        unseen, total = view.unseen, sum(view.unseen)
        if total > _MOST_UNSEEN:
            unseen = tuple(-(-n * _MOST_UNSEEN // total) for n in unseen)
        hidden = np.repeat(np.arange(KINDS), unseen).tolist()
        mine = [number_of(tile) for tile in view.hand]
        # `rebuild` takes the tiles on the board out of these again.
        every = hidden + mine + [number_of(t) for t in view.board.values()]
        board["loose"] = np.bincount(every, minlength=KINDS)
        board["loose_mask"] = sum(1 << tile for tile in set(every))
        board["loose_count"] = len(every)
        for seat, size in enumerate(view.hand_sizes):
            hand = (
                mine
                if seat == view.seat
                else [hidden.pop() for _ in range(size)]
            )
            self.hold(seat, hand)
            behind = max(view.scores) - view.scores[seat]
            hands["score"][seat] = -min(behind, _LARGEST_DEFICIT)
        hands["bag"][: len(hidden)] = hidden
        hands["front"], hands["back"] = 0, len(hidden)
        hands["turn"], hands["over"] = view.turn, False
        hands["odds"] = 1

    def _load_log(self, past: Sequence[Past]) -> None:
        """Fill the log from moves that come latest first."""
        log = self.state["log"]
        log["count"] = len(past)
        log["seats"][: len(past)] = [seen.seat for seen, _, _ in past[::-1]]
        log["moves"][: len(past)] = [
            self.pack(place, seen.points)
            if place
            else packing.TRADE + count * packing.ONE_TILE
            for seen, place, count in past[::-1]
        ]
        self.state["hands"]["idle"] = next(
            (n for n, move in enumerate(past) if move.place), len(past)
        )
