"""What a seat may know of a game of Qwirkle, to and from JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from parlour.core.errors import BadInput
from parlour.core.fields import field, item, items
from parlour.core.protocols import Json
from parlour.core.seats import check_seat
from parlour.core.text import lookup, no_rule_set, printable
from parlour.core.views import check_view_json
from parlour.qwirkle import moves
from parlour.qwirkle.board import Board
from parlour.qwirkle.ending import bonus_for, goes_out
from parlour.qwirkle.judge import judge
from parlour.qwirkle.notation import Move, parse_move, tiles_of
from parlour.qwirkle.rules import RULE_SETS, SEATS, points_for
from parlour.qwirkle.start import check_hand, left_beside, read_board
from parlour.qwirkle.tiles import CODES, TILES, Tile, parse_tile


class Seen(NamedTuple):
    """A past move as everyone saw it: an exchange is only `replace 2`."""

    seat: int
    move: str
    points: int


@dataclass(frozen=True)
class Sight:
    """The board, one hand, and counts of what is hidden.

    `game.View` adds the one method that needs a whole game, which is `sample`.
    """

    rules: str
    finish_bonus: bool
    seat: int | None
    turn: int
    is_over: bool
    scores: tuple[int, ...]
    board: Board
    hand: tuple[Tile, ...]
    hand_sizes: tuple[int, ...]
    bag_size: int
    # For each of TILES, how many are in the bag or in other hands.
    unseen: tuple[int, ...]
    history: tuple[Seen, ...]
    # How many Qwirkles the latest move made.
    last_qwirkles: int = 0

    @classmethod
    def from_json(cls, data: Json) -> Self:
        """Return the view in a dictionary of the bot protocol; or BadInput."""
        data = check_view_json(data, "qwirkle")
        rules = lookup(RULE_SETS, field(data, "rules", str), no_rule_set)
        scores = items(data, "scores", int)
        sizes = items(data, "hand_sizes", int)
        if len(scores) not in SEATS or len(sizes) != len(scores):
            raise BadInput("A view has 2 to 4 scores, and as many hand sizes.")
        seat = field(data, "seat", int, None)
        turn, bag_size = field(data, "turn", int), field(data, "bag_size", int)
        check_seat(seat, len(scores))
        check_seat(turn, len(scores))
        for size in sizes:
            check_hand(size, bag_size)
        hand = tuple(map(parse_tile, items(data, "hand", str)))
        if len(hand) != (0 if seat is None else sizes[seat]):
            raise BadInput("The hand does not have the size in 'hand_sizes'.")
        board = read_board(rules, items(data, "board", str))
        hidden = bag_size + sum(sizes) - len(hand)
        if (counts := field(data, "unseen", dict, None)) is not None:
            unseen = _read_unseen(counts)
        else:
            left = left_beside(rules, [*board.values(), *hand])
            unseen = _fitted(left, hidden)
        if unseen.total() != hidden:
            raise BadInput(
                "The unseen tiles do not add up to the bag and the other hands."
            )
        return cls(
            rules=rules.name,
            finish_bonus=field(data, "finish_bonus", bool, True),
            seat=seat,
            turn=turn,
            is_over=field(data, "is_over", bool, False) or 0 in sizes,
            scores=tuple(scores),
            board=board,
            hand=hand,
            hand_sizes=tuple(sizes),
            bag_size=bag_size,
            unseen=tuple(unseen[tile] for tile in TILES),
            history=tuple(map(_read_seen, items(data, "history", dict))),
            last_qwirkles=field(data, "last_qwirkles", int, 0),
        )

    @property
    def to_move(self) -> bool:
        """Whether it is this seat's turn, in a game that is not over."""
        return self.seat == self.turn and not self.is_over

    @property
    def is_open_ending(self) -> bool:
        """Whether a seat can deduce the one other hand: no bag is left."""
        return len(self.scores) == 2 and not self.bag_size

    def legal_moves(self) -> list[Move]:
        """Return this seat's moves; there are none when it is not to move."""
        if not self.to_move:
            return []
        rules = RULE_SETS[self.rules]
        return moves.legal_moves(rules, self.board, self.hand, self.bag_size)

    def points(self, move: Move | str) -> int:
        """Return what `move` would score, bonus included; or IllegalMove."""
        rules, move = RULE_SETS[self.rules], parse_move(move)
        lines = judge(rules, self.board, self.hand, self.bag_size, move)
        return self.score(lines, len(tiles_of(move))) if lines else 0

    def score(self, lines: Sequence[int], placed: int) -> int:
        """Return the points for placing so many tiles in such lines."""
        went_out = goes_out(len(self.hand), placed, self.bag_size)
        return points_for(lines) + bonus_for(went_out, self.finish_bonus)

    def to_json(self) -> Json:
        """Return the view as the bot protocol sends it."""
        return {
            "game": "qwirkle",
            "rules": self.rules,
            "seat": self.seat,
            "turn": self.turn,
            "scores": list(self.scores),
            "hand": [str(tile) for tile in self.hand],
            "hand_sizes": list(self.hand_sizes),
            "bag_size": self.bag_size,
            "board": self.board.codes(),
            "history": [
                {"seat": seat, "move": move, "points": points}
                for seat, move, points in self.history
            ],
            "finish_bonus": self.finish_bonus,
            "is_over": self.is_over,
            "unseen": dict(zip(CODES.values(), self.unseen, strict=True)),
            "last_qwirkles": self.last_qwirkles,
        }


def _fitted(unseen: Counter[Tile], total: int) -> Counter[Tile]:
    """Return `unseen` made up to `total`, for a game with an odd tile set."""
    pool = list(unseen.elements()) or list(TILES)
    rounds, rest = divmod(total, len(pool))
    fitted = Counter(pool[n * len(pool) // rest] for n in range(rest))
    fitted.update({tile: rounds * pool.count(tile) for tile in set(pool)})
    return fitted


def _read_unseen(data: Json) -> Counter[Tile]:
    return Counter(
        {
            parse_tile(code): item(count, "unseen", int)
            for code, count in data.items()
        }
    )


def _read_seen(data: Json) -> Seen:
    move = printable(field(data, "move", str))
    return Seen(field(data, "seat", int), move, field(data, "points", int))
