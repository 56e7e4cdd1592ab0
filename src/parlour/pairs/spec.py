"""Pairs as the catalog lists it."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from parlour.core.errors import BadInput
from parlour.core.fields import field
from parlour.core.protocols import Json
from parlour.core.spec import GameSpec, Pieces
from parlour.core.text import quote
from parlour.core.words import Plural
from parlour.pairs.bots import LEVEL_RATINGS, bot
from parlour.pairs.cards import MOST_CARDS_ON_A_SERVER, SEATS, Card, check_count
from parlour.pairs.decks import dealt_deck
from parlour.pairs.decks.deck import from_json, to_json
from parlour.pairs.game import Game, View, new_game, start
from parlour.pairs.rules import RULE_SETS
from parlour.pairs.sight import hide_again

_LONGEST_FACE = 3
_OVER_LIMIT = Plural(
    "The limit on an upload is {count:,} card; 'parlour review' takes larger "
    "games.",
    "The limit on an upload is {count:,} cards; 'parlour review' takes larger "
    "games.",
    count=MOST_CARDS_ON_A_SERVER,
)


def _dump_start(game: Game) -> Json:
    """Write a game's starting position.

    :param game: the game, at any move.
    :return: a record's `start`.
    """
    data: Json = {"cards": " ".join(card.face for card in game.cards)}
    if game.dealt:
        data["sides"] = " ".join(map(str, game.dealt.sides))
        data["deck"] = to_json(game.dealt.deck)
    return data | {"turn": game.history[0].seat if game.log else game.turn}


def _load_start(names: Sequence[str], rules: str, data: Json) -> Game:
    """Read a starting position.

    :param names: the players.
    :param rules: the name of the rule set.
    :param data: a record's `start`.
    :return: the game before its first move.
    """
    faces = field(data, "cards", str).upper().split()
    check_count(len(faces))
    for face, copies in Counter(faces).items():
        if not (face.isascii() and face.isalpha()) or len(face) > _LONGEST_FACE:
            raise BadInput(
                "The face {face} is not one of A to ZZZ.", face=quote(face)
            )
        if copies != 2:
            raise BadInput(
                "The face {face} must be on two cards exactly.", face=face
            )
    first = field(data, "turn", int, 0)
    game = start(names, rules, [Card(face) for face in faces], first)
    if deck := field(data, "deck", dict, {}):
        sides = field(data, "sides", str).split()
        dealt = dealt_deck.check(from_json(deck), game.cards, sides)
        return replace(game, dealt=dealt)
    return game


def _replay(game: Game, move: str, shuffle: Sequence[str] | None) -> Game:
    """Play a recorded move.

    :param game: the game before it.
    :param move: its notation.
    :param shuffle: must be None, since Pairs never shuffles again.
    :return: the game after it.
    """
    if shuffle is not None:
        raise BadInput("Pairs has no shuffle after the deal.")
    return game.play(move)


def _guide(view: View) -> Json:
    """Tell a screen how to offer moves.

    :param view: a seat's view.
    :return: how many hidden cards make one move.
    """
    return {"cards_a_move": RULE_SETS[view.rules].cards_a_move}


SPEC = GameSpec(
    name=Game.name,
    title="Pairs",
    rule_sets=tuple(RULE_SETS),
    seats=SEATS,
    options=("cards", "deal"),
    new_game=new_game,
    bot=bot,
    level_ratings=LEVEL_RATINGS,
    read_view=View.from_json,
    guide=_guide,
    dump_start=_dump_start,
    load_start=_load_start,
    replay=_replay,
    pieces=Pieces(
        lambda game: len(game.cards), MOST_CARDS_ON_A_SERVER, _OVER_LIMIT
    ),
    ending=lambda _: "all_matched",
    stand_in=lambda view: random.SystemRandom().choice(view.legal_moves()),
    hide_again=hide_again,
)
