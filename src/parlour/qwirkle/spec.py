"""Qwirkle as the catalog lists it."""

import re
from collections.abc import Sequence

from parlour.core.chance import KEY_BYTES
from parlour.core.errors import BadInput
from parlour.core.fields import field, items
from parlour.core.linked_list import LinkedList
from parlour.core.protocols import Json
from parlour.core.seats import check_seat
from parlour.core.spec import (
    CompiledEngine,
    GameSpec,
    Pieces,
    SaveFormat,
    SheetFormat,
)
from parlour.core.text import lookup, no_rule_set
from parlour.core.words import Plural
from parlour.qwirkle import savefile
from parlour.qwirkle.bots import bot, play_batch, preparation
from parlour.qwirkle.bots.levels import LEVEL_RATINGS
from parlour.qwirkle.game import Game, View, advance, begin, new_game
from parlour.qwirkle.guide import guide
from parlour.qwirkle.rules import RULE_SETS, SEATS, Rules
from parlour.qwirkle.sheets import sheet_json
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.qwirkle.start import (
    FULL_SHAPE,
    Position,
    Tiles,
    check_hand,
    fit_shape,
    oddities,
    read_board,
)
from parlour.qwirkle.tiles import TILES, parse_tile

_KEY = re.compile(f"[0-9a-fA-F]{{{2 * KEY_BYTES}}}")
# A box has 108. The rest is room for saves that were edited by hand.
_MOST_TILES_ON_A_SERVER = 300
_OVER_LIMIT = Plural(
    "The limit on an upload is {count:,} tile; 'parlour review' takes larger "
    "games.",
    "The limit on an upload is {count:,} tiles; 'parlour review' takes larger "
    "games.",
    count=_MOST_TILES_ON_A_SERVER,
)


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
    position = _read_position(lookup(RULE_SETS, rules, no_rule_set), data)
    if not len(names) == len(position.hands) == len(position.scores):
        raise BadInput("Each player needs one hand and one score.")
    key = field(data, "key", str)
    if not _KEY.fullmatch(key):
        raise BadInput(
            Plural(
                "The key must be {count} hexadecimal digit.",
                "The key must be {count} hexadecimal digits.",
                count=2 * KEY_BYTES,
            )
        )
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
        raise BadInput(
            Plural(
                "A game under {rules} rules has {count} tile.",
                "A game under {rules} rules has {count} tiles.",
                rules=rules.name,
                count=most,
            )
        )
    scores, turn = tuple(items(data, "scores", int)), field(data, "turn", int)
    return Position(board, hands, bag, scores, turn, shape)


def _read_tiles(text: str) -> Tiles:
    return LinkedList.of(map(parse_tile, text.split()))


def _replay(game: Game, move: str, shuffle: Sequence[str] | None) -> Game:
    order = None if shuffle is None else [*map(parse_tile, shuffle)]
    return advance(game, move, order)


def _count_tiles(game: Game) -> int:
    now = game.position
    return len(now.board) + len(now.bag) + sum(map(len, now.hands))


SPEC = GameSpec(
    name=Game.name,
    title="Qwirkle",
    rule_sets=tuple(RULE_SETS),
    seats=SEATS,
    options=("finish_bonus",),
    new_game=new_game,
    bot=bot,
    level_ratings=LEVEL_RATINGS,
    read_view=View.from_json,
    guide=guide,
    dump_start=_dump_start,
    load_start=_load_start,
    replay=_replay,
    pieces=Pieces(_count_tiles, _MOST_TILES_ON_A_SERVER, _OVER_LIMIT),
    ending=lambda game: game.ending,
    stand_in=bot("medium").choose,
    bot_options=("network",),
    batch=play_batch,
    engine=CompiledEngine(
        preparation.needs_engine, preparation.is_ready, preparation.prepare
    ),
    oddities=lambda game: oddities(game.rule_set, game.start),
    sheet_format=SheetFormat(
        ScoreSheet, sheet_json.to_json, sheet_json.from_json, ScoreSheet.replay
    ),
    save_format=SaveFormat(
        savefile.claims, savefile.from_text, savefile.MAX_BYTES
    ),
)
