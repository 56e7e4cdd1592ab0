"""A game of Qwirkle, an immutable value, and a seat's view of it.

Each of the two can make the other, so they share this module.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import ClassVar, NamedTuple

from parlour.core import protocols
from parlour.core.chance import make_shuffle_key, shuffled
from parlour.core.errors import BadInput
from parlour.core.heading import heading
from parlour.core.linked_list import LinkedList
from parlour.core.seats import check_seat, leaders, next_seat, with_seat
from parlour.core.text import lookup, no_rule_set
from parlour.core.views import seat_names
from parlour.qwirkle import drawing, moves
from parlour.qwirkle.board import Board
from parlour.qwirkle.ending import bonus_for, game_over
from parlour.qwirkle.judge import judge
from parlour.qwirkle.notation import (
    Move,
    Place,
    Replace,
    as_seen,
    parse_move,
    tiles_of,
)
from parlour.qwirkle.rules import HAND_SIZE, RULE_SETS, Rules, points_for
from parlour.qwirkle.sampling import sample_position
from parlour.qwirkle.sight import Seen, Sight
from parlour.qwirkle.start import Position, Tiles, check_players, fit_shape
from parlour.qwirkle.tiles import FULL_LINE, TILES, Tile, largest_sets


class Turn(NamedTuple):
    """A move that was played, and what came of it."""

    step: protocols.Step
    seen: Seen
    qwirkles: int


class View(Sight):
    """What one seat may know of a game."""

    def sample(self, seed: int | None = None) -> Game:
        """Return a game at this position, with the hidden tiles dealt fairly.

        It has no history, but agrees with all that this one proves. A view
        that no game could give raises BadInput.
        """
        key, names = make_shuffle_key(seed), seat_names(len(self.scores))
        position = sample_position(self, key)
        return begin(names, self.rules, position, key, self.finish_bonus)


@dataclass(frozen=True, repr=False)
class Game:
    """The whole truth of a game; hand players a `view` instead."""

    name: ClassVar[str] = "qwirkle"
    rules: str
    names: tuple[str, ...]
    finish_bonus: bool
    # Fixes the shuffles that are still to come.
    shuffle_key: bytes
    start: Position
    position: Position
    # Newest first, so that each game shares its past with the one before.
    log: LinkedList[Turn] = field(default_factory=LinkedList)

    @property
    def rule_set(self) -> Rules:
        """The rules that `rules` names."""
        return RULE_SETS[self.rules]

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.position.turn

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores, by seat."""
        return self.position.scores

    @cached_property
    def ending(self) -> str | None:
        """'went_out', 'idle' or 'nothing_fits'; None while play goes on."""
        return self.position.ending(self.rule_set)

    @property
    def is_over(self) -> bool:
        """Whether someone went out, all idled too long, or nothing fits."""
        return self.ending is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the top score; none until the game is over."""
        return leaders(self.scores) if self.is_over else ()

    @property
    def history(self) -> tuple[protocols.Step, ...]:
        """The moves so far, oldest first."""
        return tuple(turn.step for turn in reversed(self.log))

    def legal_moves(self) -> list[Move]:
        """Return each legal move once, with openings at one spot only."""
        if self.is_over:
            return []
        now = self.position
        hand = tuple(now.hands[now.turn])
        return moves.legal_moves(self.rule_set, now.board, hand, len(now.bag))

    def play(self, move: protocols.Move | str) -> Game:
        """Return the game after a move or its notation; else IllegalMove."""
        return advance(self, move, None)

    def view(self, seat: int | None, recall: bool = True) -> View:
        """Return what `seat` may know. Qwirkle ignores `recall`."""
        seat = check_seat(seat, len(self.names))
        now = self.position
        others = [hand for n, hand in enumerate(now.hands) if n != seat]
        unseen = Counter(chain(now.bag, *others))
        return View(
            rules=self.rules,
            finish_bonus=self.finish_bonus,
            seat=seat,
            turn=now.turn,
            is_over=self.is_over,
            scores=now.scores,
            board=now.board,
            hand=() if seat is None else tuple(now.hands[seat]),
            hand_sizes=tuple(map(len, now.hands)),
            bag_size=len(now.bag),
            unseen=tuple([unseen.get(tile, 0) for tile in TILES]),
            history=tuple([turn.seen for turn in reversed(self.log)]),
            last_qwirkles=self.log.first.qwirkles if self.log else 0,
        )

    def __repr__(self) -> str:
        now = self.position
        hand = " ".join(map(str, now.hands[now.turn]))
        footer = f"{self.names[now.turn]} holds {hand or 'nothing'}"
        lines = [*heading(self), *drawing.as_text(now.board), footer]
        return "\n".join(lines) + f"; the bag holds {len(now.bag)}"

    def _repr_svg_(self) -> str:
        now = self.position
        return drawing.as_svg(heading(self), now.board, [*now.hands[now.turn]])


def new_game(
    names: Iterable[str],
    rules: str = "official",
    seed: int | None = None,
    finish_bonus: bool = True,
    first: int = 0,
) -> Game:
    """Deal a game to 2 to 4 players; without a seed the deal is secret.

    Seat `first` starts. Where the largest set opens, ties go round from it.
    """
    rule_set = lookup(RULE_SETS, rules, no_rule_set)
    shuffle_key = make_shuffle_key(seed)
    players = check_players(names)
    bag = shuffled(TILES * rule_set.copies, shuffle_key, "deal")
    position = deal(rule_set, len(players), bag, first)
    return begin(players, rules, position, shuffle_key, finish_bonus)


def deal(
    rules: Rules, seats: int, tiles: Iterable[Tile], first: int = 0
) -> Position:
    """Return the position after dealing from a bag in the order given."""
    bag, hands = LinkedList.of(tiles), []
    for _ in range(seats):
        hand, bag = bag.split(HAND_SIZE)
        hands.append(LinkedList.of(hand))
    check_seat(first, seats)
    opener = int(first)
    if rules.opens_with_set:
        in_order = [(opener + n) % seats for n in range(seats)]
        opener = max(in_order, key=lambda n: len(largest_sets(hands[n])[0]))
    return Position(Board(), tuple(hands), bag, (0,) * seats, opener)


def begin(
    names: Iterable[str],
    rules: str,
    position: Position,
    shuffle_key: bytes,
    finish_bonus: bool = True,
) -> Game:
    """Return a game that starts from `position`."""
    players = check_players(names)
    return Game(
        rules, players, bool(finish_bonus), shuffle_key, position, position
    )


def advance(game: Game, move: object, order: Sequence[Tile] | None) -> Game:
    """Play `move`. A shuffle gives `order`, or else what the key decides."""
    if game.is_over:
        raise game_over()
    rules, now, move = game.rule_set, game.position, parse_move(move)
    seat, hand, bag = now.turn, now.hands[now.turn], now.bag
    lines = judge(rules, now.board, tuple(hand), len(bag), move)
    points, shuffle = points_for(lines), None
    board, shape = now.board, now.shape
    idle = now.idle + 1 if rules.idle_rounds else 0
    if isinstance(move, Place):
        hand, bag = _trade(hand, bag, tiles_of(move))
        board, idle = board.adding(move.tiles), 0
        if rules.size:
            shape = fit_shape(shape, [cell for cell, _ in move.tiles], margin=1)
        points += bonus_for(not hand, game.finish_bonus)
    elif isinstance(move, Replace):
        if rules.shuffles_back:
            hand, bag = _trade(hand, bag, move.tiles)
            bag = _shuffle(game, [*bag, *move.tiles], order)
            shuffle = tuple(map(str, bag))
        else:
            hand, bag = _trade(hand, bag.extend(move.tiles), move.tiles)
    if order is not None and shuffle is None:
        raise BadInput("No shuffle follows this move.")
    position = Position(
        board=board,
        hands=with_seat(now.hands, seat, hand),
        bag=bag,
        scores=with_seat(now.scores, seat, now.scores[seat] + points),
        turn=next_seat(seat, len(now.hands)),
        shape=shape,
        idle=idle,
    )
    step = protocols.Step(seat, move, points, shuffle)
    turn = Turn(step, Seen(seat, as_seen(move), points), lines.count(FULL_LINE))
    return Game(
        game.rules,
        game.names,
        game.finish_bonus,
        game.shuffle_key,
        game.start,
        position,
        game.log.push(turn),
    )


def _trade(
    hand: Tiles, bag: Tiles, used: Sequence[Tile]
) -> tuple[Tiles, Tiles]:
    kept = list(hand)
    for tile in used:
        kept.remove(tile)
    drawn, bag = bag.split(len(used))
    return LinkedList.of(kept + drawn), bag


def _shuffle(
    game: Game, tiles: list[Tile], order: Sequence[Tile] | None
) -> Tiles:
    if order is None:
        order = shuffled(tiles, game.shuffle_key, f"move {len(game.log)}")
    elif sorted(order) != sorted(tiles):
        raise BadInput("The shuffle does not hold the tiles that the bag does.")
    return LinkedList.of(order)
