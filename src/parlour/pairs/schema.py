"""The shapes of Pairs' JSON on the server."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    StrictInt,
    StrictStr,
    model_validator,
)

from parlour.core.chance import make_shuffle_key, shuffled
from parlour.core.errors import BadInput
from parlour.core.protocols import Json
from parlour.core.schema import (
    Choices,
    Extras,
    GameOptions,
    GameSchemas,
    Look,
    Model,
    Setup,
)
from parlour.core.text import is_printable
from parlour.core.words import Plural
from parlour.pairs.cards import MOST_CARDS_ON_A_SERVER, check_count
from parlour.pairs.decks.dealt_deck import lay
from parlour.pairs.decks.deck import from_json, to_json
from parlour.pairs.game import DEFAULT_CARDS, Game, View, new_game

_LONGEST_THEME = 24


class PairsOptions(GameOptions):
    """What a host may choose for Pairs."""

    cards: StrictInt = Field(
        default=DEFAULT_CARDS,
        le=MOST_CARDS_ON_A_SERVER,
        # These only document the rules, which dealing a game enforces.
        json_schema_extra={"minimum": 2, "multipleOf": 2},
    )


def _check_theme(theme: str) -> str:
    if not (0 < len(theme) <= _LONGEST_THEME and is_printable(theme)):
        raise BadInput(
            Plural(
                "A theme is a name of up to {count} character, such as "
                "'pictures' or 'letters'.",
                "A theme is a name of up to {count} characters, such as "
                "'pictures' or 'letters'.",
                count=_LONGEST_THEME,
            )
        )
    return theme


class PairsLook(Look):
    """How the page shows Pairs."""

    theme: Annotated[StrictStr, AfterValidator(_check_theme)] = "standard"
    """How the page draws Pairs without a deck: any name of 1 to 24 characters.

    `letters` shows letters. Any other, such as the default, shows pictures.
    """


class PairsChoices(Choices, PairsLook):
    """What a host chooses for a table of Pairs."""

    game: Literal["pairs"]
    options: PairsOptions = Field(default_factory=PairsOptions)
    deck: StrictStr | None = None
    """The id of a shipped deck or of the `player`'s, or a class's link.

    For a link, give only its last part. A small deck gives fewer cards.
    """

    @model_validator(mode="before")
    @classmethod
    def _refuse_words(cls, fields: Json) -> Json:
        if "words" in fields:
            raise BadInput(
                "A table takes no 'words'. Make a deck of them, and send "
                "its id as 'deck'."
            )
        return fields


class DrawnPairs(Model):
    """The part of a deck that one table plays with."""

    # The deck's id; None if the pairs are the table's own, and in no deck.
    id: str | None
    # A copy of the pairs, so that changing the deck harms no game.
    data: Json
    # The id of what a teacher set, if the table is a pupil's game of that.
    assignment: str | None = None


class PairsSetup(PairsChoices, Setup):
    """A table's choices, and the pairs that were drawn from its deck."""

    drawn: DrawnPairs | None = None

    @property
    def is_reported(self) -> bool:
        """Whether a link or an assignment, and not the deck's id, opened it."""
        return self.drawn is not None and self.deck != self.drawn.id

    def deal(self, names: Sequence[str], first: int = 0) -> Game:
        """Deal the table's game.

        :param names: the players.
        :param first: the seat that starts.
        :return: the game before its first move.
        """
        cards = check_count(self.options.cards)
        if self.drawn is None:
            return new_game(names, cards, self.rules, first=first)
        # Drawing again would drop a word that a table's own pairs repeat.
        deck, key = from_json(self.drawn.data), make_shuffle_key(None)
        deck = replace(deck, pairs=tuple(shuffled(deck.pairs, key, "pairs")))
        game = new_game(names, 2 * len(deck.pairs), self.rules, first=first)
        return replace(game, dealt=lay(deck, game.cards, key))


class PictureSide(Model):
    """A side of a card that is a picture."""

    picture: str
    """Its id; or `drawing:` and the name of one of the page's own."""
    description: str


class DeckData(Model):
    """A titled list of pairs."""

    title: str
    pairs: list[list[str | PictureSide]]
    """Two sides each. In a game, the first pair is the face A, and so on."""
    languages: list[str]
    """Of the first and the second sides, as tags such as `fi`; or empty."""


class ShownDeck(DeckData):
    """The pairs that a game was dealt, as far as the caller may know them."""

    sides: list[int | None]
    """For each card, 0 or 1; null unless the view shows its face."""
    won: list[list[str]]
    """For each seat, the faces that it has taken."""


class PairsExtras(Extras):
    """What the cards of Pairs show."""

    deck: ShownDeck | None = None
    """Null unless a game of Pairs has been dealt from a deck."""

    @staticmethod
    def of(game: Game, view: View | None) -> Json:
        """Describe a game's deck, and give away no more than a view does.

        :param game: the game.
        :param view: what the screen shows; None if nothing is secret any more.
        :return: the field `deck`, if the game has a deck.
        """
        if game.dealt is None:
            return {}
        sides: list[int | None] = list(game.dealt.sides)
        if view is not None:
            up = {c for s in view.history if s.faces for c in s.move.cards}
            sides = [side if n in up else None for n, side in enumerate(sides)]
        won: list[list[str]] = [[] for _ in game.players]
        for seen in reversed(game.log):
            if seen.points:
                won[seen.seat].append(seen.faces[0])
        return {"deck": to_json(game.dealt.deck) | {"sides": sides, "won": won}}


class PairsStep(Model):
    """A past move of Pairs."""

    seat: int
    move: str
    faces: list[str]
    """What it showed. At a table, only the latest turn keeps its faces."""
    points: int


class PairsPosition(Model):
    """The cards as they lie."""

    game: Literal["pairs"]
    rules: str
    seat: int | None
    turn: int
    scores: list[int]
    rows: int
    columns: int
    cards: list[str]
    """Row by row: `#` is face down, `.` is gone, and anything else a face."""


class PairsView(PairsPosition):
    """What a seat may know of a game of Pairs."""

    history: list[PairsStep]


class PairsGuide(Model):
    """How to offer a move of Pairs."""

    cards_a_move: int
    """How many face-down cards one move names."""


SCHEMAS = GameSchemas(
    choices=PairsChoices,
    setup=PairsSetup,
    look=PairsLook,
    extras=PairsExtras,
    step=PairsStep,
    position=PairsPosition,
    view=PairsView,
    guide=PairsGuide,
    notation="`flip 3`, or `flip 3 7` where a move turns two cards. Cards "
    "count from 0, row by row.",
)
