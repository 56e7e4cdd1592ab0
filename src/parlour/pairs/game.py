"""A game of Pairs, an immutable value, and a seat's view of it.

Each of the two can make the other, so they share this module.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from parlour.core.chance import make_shuffle_key
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.heading import heading
from parlour.core.linked_list import LinkedList
from parlour.core.protocols import Move, Step
from parlour.core.seats import check_names, check_seat, leaders, next_seat
from parlour.core.text import lookup, no_rule_set
from parlour.core.views import seat_names
from parlour.core.words import Listed, Message
from parlour.pairs import drawing
from parlour.pairs.cards import (
    HIDDEN,
    REMOVED,
    SEATS,
    Card,
    Player,
    check_count,
)
from parlour.pairs.deal import DEALS
from parlour.pairs.decks.dealt_deck import DealtDeck, draw_by_seed, lay
from parlour.pairs.decks.deck import Deck, from_json, to_json
from parlour.pairs.notation import Flip, parse_move
from parlour.pairs.rules import RULE_SETS, check_coordinates, flips
from parlour.pairs.sight import Seen, Sight

DEFAULT_CARDS = 24


class View(Sight):
    """What one seat may know of a game."""

    def sample(self, seed: int | None = None) -> Game:
        """Deal the hidden cards at random, in a way that fits this view.

        :param seed: fixes the deal; None deals secretly.
        :return: a game with this history; BadInput is raised if none fits.
        """
        # Only bots take samples, so a terminal game starts without this code.
        from parlour.pairs.sampling import sample_faces

        faces = sample_faces(self, make_shuffle_key(seed))
        names, lying = seat_names(len(self.scores)), list(enumerate(self.cards))
        past = [
            seen._replace(faces=tuple(faces[card] for card in seen.move.cards))
            for seen in self.history
        ]
        return Game(
            rules=self.rules,
            players=tuple(map(Player, names, self.scores)),
            cards=tuple(Card(faces[n]) for n, _ in lying),
            turn=self.turn,
            removed=sum(1 << n for n, card in lying if card == REMOVED),
            up=self.up,
            log=LinkedList.of(reversed(past)),
        )


@dataclass(frozen=True, repr=False)
class Game:
    """The whole truth of a game; hand players a `view` instead."""

    name: ClassVar[str] = "pairs"
    rules: str
    players: tuple[Player, ...]
    cards: tuple[Card, ...]
    turn: int = 0
    # A bit for each card that is gone, so that a move copies no board.
    removed: int = 0
    # The first card of a turn that is half played.
    up: int | None = None
    # Newest first, so that each game shares its past with the one before.
    log: LinkedList[Seen] = field(default_factory=LinkedList)
    # How the cards look, if they are a deck's.
    dealt: DealtDeck | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return tuple(player.name for player in self.players)

    @property
    def scores(self) -> tuple[int, ...]:
        """The pairs found, by seat."""
        return tuple(player.pairs for player in self.players)

    @property
    def is_over(self) -> bool:
        """Whether the board is empty."""
        return self.removed.bit_count() == len(self.cards)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with most pairs; none until the game is over."""
        return leaders(self.scores) if self.is_over else ()

    @property
    def history(self) -> tuple[Step, ...]:
        """The moves so far, oldest first."""
        return tuple(Step(s.seat, s.move, s.points) for s in reversed(self.log))

    def legal_moves(self) -> Sequence[Flip]:
        """List the moves of the player whose turn it is.

        :return: each move once.
        """
        return flips(RULE_SETS[self.rules], self._lying())

    def play(self, move: Move | str) -> Game:
        """Turn cards.

        :param move: a move or its notation.
        :return: the next game; IllegalMove is raised for a bad move.
        """
        if self.is_over:
            raise IllegalMove("game_over", "The game is over.")
        flip, rules = parse_move(move), RULE_SETS[self.rules]
        check_coordinates(rules, flip, len(self.cards), self.removed, self.up)
        shown = flip.cards if self.up is None else (self.up, *flip.cards)
        if len(shown) == 1:
            return replace(self, up=shown[0], log=self._logged(flip, 0))
        first, second = shown
        if self.cards[first] != self.cards[second]:
            turn = next_seat(self.turn, len(self.players))
            return replace(self, up=None, turn=turn, log=self._logged(flip, 0))
        players = list(self.players)
        name, pairs = players[self.turn]
        players[self.turn] = Player(name, pairs + 1)
        return replace(
            self,
            up=None,
            players=tuple(players),
            removed=self.removed | 1 << first | 1 << second,
            log=self._logged(flip, 1),
        )

    def view(self, seat: int | None, recall: bool = True) -> View:
        """Show the game to one seat.

        :param seat: the seat, or None for a spectator.
        :param recall: whether faces from before the latest turn are kept.
        :return: what that seat may know.
        """
        seat = check_seat(seat, len(self.players))
        past = list(self.log)
        if not recall:
            whole_turn = RULE_SETS[self.rules].moves_a_turn
            kept = whole_turn if self.up is None else 1
            past[kept:] = [
                Seen(mover, move, (), points)
                for mover, move, _, points in past[kept:]
            ]
        history = tuple(reversed(past))
        return View(
            self.rules, seat, self.turn, self.scores, self._lying(), history
        )

    def look_of(self, card: int) -> str:
        """Say what a card shows when it is turned.

        :param card: its number.
        :return: its text in the deck, or with no deck its face.
        """
        face = self.cards[card].face
        return str(self.dealt.look_of(card, face)) if self.dealt else face

    def _logged(self, flip: Flip, points: int) -> LinkedList[Seen]:
        """Note a move.

        :param flip: the move being played.
        :param points: what it scores.
        :return: the log with the move in front.
        """
        faces = tuple(self.cards[card].face for card in flip.cards)
        return self.log.push(Seen(self.turn, flip, faces, points))

    def _lying(self) -> tuple[str, ...]:
        """Look at the board.

        :return: HIDDEN, REMOVED or a face, for each card.
        """
        bits = f"{self.removed:0{len(self.cards)}b}"[::-1]
        board = [REMOVED if bit == "1" else HIDDEN for bit in bits]
        if self.up is not None:
            board[self.up] = self.cards[self.up].face
        return tuple(board)

    def __repr__(self) -> str:
        return "\n".join([*heading(self), *drawing.as_text(self._lying())])

    def _repr_svg_(self) -> str:
        """Draw the game for a notebook.

        :return: an SVG document.
        """
        return drawing.as_svg(heading(self), self._lying())


def start(
    names: Iterable[str], rules: str, cards: Sequence[Card], first: int = 0
) -> Game:
    """Seat players at cards that are already dealt.

    :param names: 1 to 100 names, which may repeat.
    :param rules: "classic" or "base".
    :param cards: the cards, row by row.
    :param first: the seat that starts.
    :return: the game before its first move.
    """
    players = tuple(map(Player, check_names(names, SEATS, "Pairs")))
    rule_set = lookup(RULE_SETS, rules, no_rule_set)
    check_seat(first, len(players))
    return Game(rule_set.name, players, tuple(cards), turn=int(first))


def new_game(
    names: Iterable[str],
    cards: int = DEFAULT_CARDS,
    rules: str = "classic",
    seed: int | None = None,
    deal: str = "fair",
    first: int = 0,
    deck: Deck | None = None,
) -> Game:
    """Deal a new game.

    :param names: 1 to 100 names, which may repeat.
    :param cards: an even number of cards, up to 10,000.
    :param rules: "classic" or "base".
    :param seed: fixes the deal; None deals secretly.
    :param deal: "fair", or "course" for the course program's deal.
    :param first: the seat that starts.
    :param deck: how the cards look. A small deck makes for fewer cards.
    :return: the game before its first move.
    """
    dealer, count = lookup(DEALS, deal, _no_deal), check_count(cards)
    if deck is None:
        return start(names, rules, dealer(count, seed), first)
    if not isinstance(deck, Deck):
        raise BadInput("Give the deck as pairs.read_deck(path) returns it.")
    key = make_shuffle_key(seed)
    # A deck that was made in code is checked as a record's will be.
    drawn = from_json(to_json(draw_by_seed(deck, count // 2, key)))
    game = start(names, rules, dealer(2 * len(drawn.pairs), seed), first)
    return replace(game, dealt=lay(drawn, game.cards, key))


def _no_deal(name: str, choices: Listed) -> Message:
    """Say that a name is not a deal's.

    :param name: the name, in quotes.
    :param choices: the names that there are.
    :return: the refusal.
    """
    return Message(
        "There is no deal called {name}; choose {choices}.",
        name=name,
        choices=choices,
    )
