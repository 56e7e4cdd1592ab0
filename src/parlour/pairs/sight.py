"""What a seat may know of a game of Pairs, to and from JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeVar

from parlour.core.errors import BadInput
from parlour.core.fields import field, items
from parlour.core.protocols import Json
from parlour.core.seats import check_seat
from parlour.core.text import lookup, no_rule_set
from parlour.core.views import check_view_json
from parlour.pairs.cards import HIDDEN, REMOVED, SEATS, check_count, layout
from parlour.pairs.notation import Flip, parse_move
from parlour.pairs.rules import RULE_SETS, flips


class Seen(NamedTuple):
    """A past move, with the faces that it showed if the view recalls them."""

    seat: int
    move: Flip
    faces: tuple[str, ...]
    points: int


@dataclass(frozen=True)
class Sight:
    """The board as it lies, and what everyone has been shown.

    `game.View` adds the one method that needs a whole game, which is `sample`.
    """

    rules: str
    seat: int | None
    turn: int
    scores: tuple[int, ...]
    # Row by row: HIDDEN, REMOVED, or the face of a card that is up.
    cards: tuple[str, ...]
    history: tuple[Seen, ...]

    @classmethod
    def from_json(cls, data: Json) -> Self:
        """Read a view of the bot protocol.

        :param data: the dictionary, as `to_json` writes it.
        :return: the view; BadInput is raised for anything else.
        """
        data = check_view_json(data, "pairs")
        rules = lookup(RULE_SETS, field(data, "rules", str), no_rule_set)
        scores, cards = items(data, "scores", int), items(data, "cards", str)
        if len(scores) not in SEATS:
            raise BadInput(f"A view has 1 to {SEATS[-1]} scores.")
        check_count(len(cards))
        up = sum(card not in (HIDDEN, REMOVED) for card in cards)
        if cards.count(REMOVED) % 2 or up > 2 - rules.cards_a_move:
            raise BadInput(
                f"These cards cannot lie so under {rules.name} rules."
            )
        seat = field(data, "seat", int, None)
        turn = field(data, "turn", int)
        check_seat(seat, len(scores))
        check_seat(turn, len(scores))
        history = [
            _read_seen(s, len(cards)) for s in items(data, "history", dict)
        ]
        return cls(
            rules.name, seat, turn, tuple(scores), tuple(cards), tuple(history)
        )

    @property
    def rows(self) -> int:
        """The height of the board."""
        return layout(len(self.cards))[0]

    @property
    def columns(self) -> int:
        """The width of the board."""
        return layout(len(self.cards))[1]

    @property
    def up(self) -> int | None:
        """The card that is face up in a turn that is half played."""
        lying = enumerate(self.cards)
        return next((n for n, c in lying if c not in (HIDDEN, REMOVED)), None)

    def legal_moves(self) -> Sequence[Flip]:
        """List this seat's moves.

        :return: each move once; none when it is not this seat's turn.
        """
        if self.seat != self.turn:
            return []
        return flips(RULE_SETS[self.rules], self.cards)

    def to_json(self) -> Json:
        """Write the view for the bot protocol.

        :return: plain JSON data.
        """
        return {
            "game": "pairs",
            "rules": self.rules,
            "seat": self.seat,
            "turn": self.turn,
            "scores": list(self.scores),
            "rows": self.rows,
            "columns": self.columns,
            "cards": list(self.cards),
            "history": [
                {
                    "seat": seen.seat,
                    "move": str(seen.move),
                    "faces": list(seen.faces),
                    "points": seen.points,
                }
                for seen in self.history
            ],
        }


_S = TypeVar("_S", bound=Sight)


def hide_again(old: _S, present: _S) -> _S:
    """Take from an old view the faces that a screen has stopped showing.

    :param old: a view from earlier in the game.
    :param present: what the same screen shows now.
    :return: the old view, with no face that `present` lacks.
    """
    history = present.history[: len(old.history)]
    if not history or history[-1].faces:
        return replace(old, history=history)
    cards = tuple(REMOVED if card == REMOVED else HIDDEN for card in old.cards)
    return replace(old, cards=cards, history=history)


def _read_seen(data: Json, count: int) -> Seen:
    """Read one item of a view's history.

    :param data: the item.
    :param count: the number of cards in the game.
    :return: the past move.
    """
    move = parse_move(field(data, "move", str))
    faces = items(data, "faces", str, [])
    if not all(0 <= card < count for card in move.cards):
        raise BadInput(f"The history's '{move}' is off the board.")
    if faces and len(faces) != len(move.cards):
        raise BadInput(f"The history's '{move}' needs one face for each card.")
    seat, points = field(data, "seat", int), field(data, "points", int)
    return Seen(seat, move, tuple(faces), points)
