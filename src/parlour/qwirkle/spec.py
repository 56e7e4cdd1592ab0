"""Qwirkle as the catalog lists it."""

import re
from collections.abc import Sequence
from functools import cache

from parlour.core.chance import KEY_BYTES
from parlour.core.errors import BadInput
from parlour.core.fields import field, items
from parlour.core.linked import LinkedList
from parlour.core.protocols import Json
from parlour.core.seats import check_seat
from parlour.core.spec import GameSpec
from parlour.core.text import lookup
from parlour.qwirkle.bots import bot, play_batch
from parlour.qwirkle.game import Game, advance, begin, new_game
from parlour.qwirkle.moves import fillings, most_replaced, spans
from parlour.qwirkle.rules import RULE_SETS, SEATS, Rules
from parlour.qwirkle.start import (
    FULL_SHAPE,
    Position,
    Tiles,
    check_hand,
    fit_shape,
)
from parlour.qwirkle.tiles import TILES, parse_tile
from parlour.qwirkle.view import View, read_board, read_view

_KEY = re.compile(f"[0-9a-fA-F]{{{2 * KEY_BYTES}}}")
# Enough for any opening, and for nearly every hand.
MOST_LISTED = 1_000


def _dump_start(game: Game) -> Json:
    start = game.start
    data = {
        "finish_bonus": game.finish_bonus,
        "key": game.shuffle_key.hex(),
        "turn": start.turn,
        "scores": list(start.scores),
        "hands": [" ".join(map(str, hand)) for hand in start.hands],
        "bag": " ".join(map(str, start.bag)),
        "board": " ".join(start.board.codes()),
    }
    return data | {"shape": list(start.shape)} if game.rule_set.size else data


def _load_start(names: Sequence[str], rules: str, data: Json) -> Game:
    position = _read_position(lookup(RULE_SETS, rules, "rule set"), data)
    if not len(names) == len(position.hands) == len(position.scores):
        raise BadInput("Each player needs one hand and one score.")
    key = field(data, "key", str)
    if not _KEY.fullmatch(key):
        raise BadInput(f"The key must be {2 * KEY_BYTES} hexadecimal digits.")
    bonus = field(data, "finish_bonus", bool)
    game = begin(names, rules, position, bytes.fromhex(key), bonus)
    check_seat(game.turn, len(names))
    return game


def _read_position(rules: Rules, data: Json) -> Position:
    hands = tuple(map(_read_tiles, items(data, "hands", str)))
    bag = _read_tiles(field(data, "bag", str))
    for hand in hands:
        check_hand(len(hand), len(bag))
    board = read_board(rules, field(data, "board", str).split())
    shape = FULL_SHAPE
    if rules.size:
        sides = items(data, "shape", int)
        if len(sides) != len(shape):
            raise BadInput("The shape must be a height and a width.")
        shape = fit_shape((sides[0], sides[1]), board)
    elif len(board) + len(bag) + sum(map(len, hands)) > (
        most := rules.copies * len(TILES)
    ):
        raise BadInput(f"A game under {rules.name} rules has {most} tiles.")
    scores, turn = tuple(items(data, "scores", int)), field(data, "turn", int)
    return Position(board, hands, bag, scores, turn, shape)


def _read_tiles(text: str) -> Tiles:
    return LinkedList.of(map(parse_tile, text.split()))


def _replay(game: Game, move: str, shuffle: Sequence[str] | None) -> Game:
    order = None if shuffle is None else [*map(parse_tile, shuffle)]
    return advance(game, move, order)


def _guide(view: View) -> Json:
    rules, hand = RULE_SETS[view.rules], view.hand if view.to_move else ()
    found = spans(rules, view.board, hand) if hand else []
    found.sort(key=lambda span: len(span.cells))
    # Spans share these, and spelling them is most of the work.
    spelt = cache(lambda tiles: [str(tile) for tile in sorted(tiles)])
    named = cache(str)
    listed: dict[str, int] = {}
    more: list[Json] = []
    for span in found:
        cells, choices = map(named, span.cells), [*map(spelt, span.choices)]
        points = view.score(span.lines, len(choices))
        ways = [] if more else fillings(choices)
        if more or len(listed) + len(ways) > MOST_LISTED:
            fitting = dict(zip(cells, choices, strict=True))
            more.append({"cells": fitting, "points": points})
        else:
            form = "place {}@" + " {}@".join(cells)
            for way in ways:
                listed[form.format(*way)] = points
    most = most_replaced(rules, view.board, hand, view.bag_size)
    return {
        "placements": listed,
        "more": more,
        "replace_limit": most,
        "can_pass": view.to_move and not listed and not most,
    }


SPEC = GameSpec(
    name=Game.name,
    title="Qwirkle",
    rule_sets=tuple(RULE_SETS),
    seats=SEATS,
    options=("finish_bonus",),
    new_game=new_game,
    bot=bot,
    read_view=read_view,
    guide=_guide,
    dump_start=_dump_start,
    load_start=_load_start,
    replay=_replay,
    batch=play_batch,
)
