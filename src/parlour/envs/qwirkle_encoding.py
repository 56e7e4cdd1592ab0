"""Qwirkle as numbers: a turn is built tile by tile, and then ended.

No grid of a fixed size holds every official game, so cells are listed, and an
action names a place in that list.
"""

from collections.abc import Iterable
from itertools import chain
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from parlour.core import protocols
from parlour.core.errors import BadInput
from parlour.envs.encoding import Encoder, from_seat
from parlour.qwirkle.board import ACROSS, Board, Cell
from parlour.qwirkle.game import View
from parlour.qwirkle.moves import replace_limit
from parlour.qwirkle.notation import (
    Move,
    Pass,
    Place,
    Replace,
    parse_move,
    tiles_of,
)
from parlour.qwirkle.preview import line_ends, open_cells
from parlour.qwirkle.rules import (
    FINISH_BONUS,
    HAND_SIZE,
    OFFICIAL,
    OPENING_REACH,
    QWIRKLE_POINTS,
    RULE_SETS,
)
from parlour.qwirkle.tiles import TILES, Tile, largest_sets

MAX_TILES = OFFICIAL.copies * len(TILES)
# The longest edge that so many touching tiles can have.
MAX_OPEN = 2 * MAX_TILES + 2
# Below REPLACE, an action is an open cell * HAND_SIZE + a place in the hand.
REPLACE = MAX_OPEN * HAND_SIZE
END = REPLACE + HAND_SIZE
HELD, PLACED, REPLACED = range(1, 4)
_NUMBER = MappingProxyType({tile: n for n, tile in enumerate(TILES, 1)})
_OPEN_START = 3 * MAX_TILES
_REST_START = 3 * (MAX_TILES + MAX_OPEN)


def most_points(tiles: int) -> int:
    """Return a bound on what so many tiles can score."""
    # Each tile can complete two Qwirkles at the very most.
    return 2 * QWIRKLE_POINTS * tiles + FINISH_BONUS


class QwirkleEncoder(Encoder):
    """The tiles down, the open cells, the hand, and the public counts."""

    low = -(OPENING_REACH + MAX_TILES)
    high = most_points(MAX_TILES)

    def __init__(self, view: View) -> None:
        self._rules = RULE_SETS[view.rules]
        # With the tiles of the turn so far.
        self.board = Board()
        self._tiles: list[tuple[int, int, int]] = []
        self._list_cells()
        self.look(view)

    @property
    def hand(self) -> list[Tile]:
        """The tiles that the turn has not used yet."""
        uses = zip(self._hand, self._uses, strict=True)
        return [tile for tile, use in uses if use == HELD]

    def look(self, view: View) -> None:
        """Start a move from a later view of the same game."""
        if len(view.board) != len(self.board):
            new = [cell for cell in view.board if cell not in self.board]
            self._lay(view.board, new)
        self._view, seat = view, view.seat or 0
        self._hand = sorted(view.hand)
        self._uses = [HELD] * len(self._hand)
        self._placed: list[tuple[Cell, Tile]] = []
        self._replaced: list[Tile] = []
        self._counts = [
            *view.unseen,
            view.bag_size,
            *from_seat(view.hand_sizes, seat),
            *from_seat(view.scores, seat),
        ]
        self._update_mask()

    def numbers(self) -> NDArray[np.int16]:
        """Return the view and the move so far, as a new array."""
        empty = [0] * (HAND_SIZE - len(self._hand))
        hand = [_NUMBER[tile] for tile in self._hand]
        rest = hand + empty + self._uses + empty + self._counts
        numbers = np.empty(_REST_START + len(rest), np.int16)
        numbers[:_REST_START], numbers[_REST_START:] = self._lists, rest
        return numbers

    def actions_for(self, move: protocols.Move | str) -> list[int]:
        """Take the actions that make `move`, and return them; or refuse it."""
        move, actions = parse_move(move), []
        # Scoring a move also judges it.
        self._view.points(move)
        waiting = self._placements(move) if isinstance(move, Place) else {}
        for tile in tiles_of(move):
            if isinstance(move, Place):
                actions.append(self._next_placing(waiting))
            else:
                actions.append(REPLACE + self._slots()[tile])
            self.act(actions[-1])
        self.act(END)
        return [*actions, END]

    def _placements(self, move: Place) -> dict[Cell, Tile]:
        """Return the tiles of `move`, with an opening moved to its spot."""
        if self.board:
            return dict(move.tiles)
        first, tiles = self._rules.opening_cell, tiles_of(move)
        return {first.step(ACROSS, n): tile for n, tile in enumerate(tiles)}

    def _next_placing(self, waiting: dict[Cell, Tile]) -> int:
        """Take from `waiting` a tile that can go down now, as an action."""
        slots = self._slots()
        for index, cell in enumerate(self._open):
            if cell in waiting:
                action = index * HAND_SIZE + slots[waiting[cell]]
                if self.mask[action]:
                    del waiting[cell]
                    return action
        raise BadInput(f"Actions reach only the first {MAX_OPEN} open cells.")

    def _slots(self) -> dict[Tile, int]:
        """Return the first slot that still holds each kind of tile."""
        slots: dict[Tile, int] = {}
        for slot, use in enumerate(self._uses):
            if use == HELD:
                slots.setdefault(self._hand[slot], slot)
        return slots

    def _take(self, action: int) -> Move | None:
        if action == END:
            if self._placed:
                return Place(tuple(self._placed))
            return Replace(tuple(self._replaced)) if self._replaced else Pass()
        index, slot = divmod(action, HAND_SIZE)
        tile = self._hand[slot]
        if action >= REPLACE:
            self._uses[slot] = REPLACED
            self._replaced.append(tile)
        else:
            cell = self._open[index]
            self._uses[slot] = PLACED
            self._placed.append((cell, tile))
            self._lay(self.board.adding([(cell, tile)]), [cell])
        self._update_mask()
        return None

    def _lay(self, board: Board, cells: Iterable[Cell]) -> None:
        """Move on to `board`, which has gained `cells`."""
        self.board = board
        self._tiles += [(*cell, _NUMBER[board[cell]]) for cell in cells]
        self._list_cells()

    def _list_cells(self) -> None:
        self._tiles.sort()
        self._fits = open_cells(self._rules, self.board)
        # Only a hand-made game can be past these limits.
        tiles, self._open = self._tiles[:MAX_TILES], sorted(self._fits)
        del self._open[MAX_OPEN:]
        lists = np.zeros(_REST_START, np.int16)
        lists[: 3 * len(tiles)] = _flat(tiles)
        opens = lists[_OPEN_START:].reshape(-1, 3)[: len(self._open)]
        opens[:, :2], opens[:, 2] = _flat(self._open).reshape(-1, 2), 1
        self._lists = lists

    def _update_mask(self) -> None:
        view, rules = self._view, self._rules
        self.mask = mask = np.zeros(END + 1, np.int8)
        if view.is_over or view.seat != view.turn:
            return
        # Of equal tiles only the first is offered, so no two actions are alike.
        slots = self._slots()
        opening = rules.opens_with_set and not view.board
        actions = self._opening(slots) if opening else self._placings(slots)
        limit = replace_limit(rules, view.bag_size)
        if not opening and not self._placed and len(self._replaced) < limit:
            actions += [REPLACE + slot for slot in slots.values()]
        begun = bool(self._placed or self._replaced)
        # Any start of a turn is a legal turn, but for an opening set.
        if not actions or (begun and not opening):
            actions.append(END)
        mask[actions] = 1

    def _placings(self, slots: dict[Tile, int]) -> list[int]:
        placed = self._placed
        if self._replaced or len(placed) == self._rules.tiles_a_turn:
            return []
        cells: Iterable[tuple[int, Cell]] = enumerate(self._open)
        if placed:
            ends = line_ends(self.board, [cell for cell, _ in placed])
            cells = [(n, cell) for n, cell in cells if cell in ends]
        held, fits = frozenset(slots), self._fits
        return [
            index * HAND_SIZE + slots[tile]
            for index, cell in cells
            for tile in held & fits[cell]
        ]

    def _opening(self, slots: dict[Tile, int]) -> list[int]:
        """Offer the rest of a largest set, laid from left to right."""
        laid = {tile for _, tile in self._placed}
        sets = [s for s in map(set, largest_sets(self._hand)) if laid <= s]
        cell = self._rules.opening_cell.step(ACROSS, len(laid))
        return [
            self._open.index(cell) * HAND_SIZE + slots[tile]
            for tile in set().union(*sets) - laid
        ]


def _flat(rows: Iterable[tuple[int, ...]]) -> NDArray[np.int16]:
    return np.fromiter(chain.from_iterable(rows), np.int16)


ENCODER = QwirkleEncoder
