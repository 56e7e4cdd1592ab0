"""Fuzzing the line save, the record and the notation.

Each input must give a result or our own error. What loads must also save,
print, and reach the engine without a bad index.
"""

import copy
import json
import random
import re
from collections import Counter
from functools import cache
from itertools import islice

from parlour import BadFile, IllegalMove, catalog
from parlour.core.record import Record, to_text
from parlour.core.text import is_printable
from parlour.qwirkle import savefile
from tests.support.games import NAMES, seat_counts

_PIECES = (
    *'\n\r\t\0 ,@:-+x{}[]"\\\x1b\ufeff\u202e\u0663\u00b2\u0131\u017f\u212a',
    *("R1", "P6", "A0", "Z25", "Z26", "0:0", "-1", "26", "6,6", "1e9", "NaN"),
    *("place", "replace", "pass", "flip", "null", "9" * 5000, "\\ud800"),
)
_VALUES = (None, True, -1, 0, 3, 2**70, 1.5, "", "R1", "\ud800", [], [[]], {})
_ENGINE_SHARE = 0.05
_MOVES_KEPT = 6


@cache
def _games() -> list:
    games = []
    for seed, spec in enumerate([*catalog.GAMES.values()] * 6):
        rules = spec.rule_sets[seed // len(catalog.GAMES) % len(spec.rule_sets)]
        counts = seat_counts(spec.name)
        names = NAMES[: counts[seed % len(counts)]]
        game, chance = (
            spec.new_game(names, rules=rules, seed=seed),
            random.Random(seed),
        )
        for _ in range(_MOVES_KEPT):
            game = game.play(chance.choice(game.legal_moves()))
        games.append(game)
    return games


@cache
def _saves() -> list[str]:
    held = [game for game in _games() if game.name == "qwirkle"]
    return [savefile.to_text(game) for game in held if game.rules == "base"]


@cache
def _records() -> list[dict]:
    return [catalog.to_json(Record(game)) for game in _games()]


@cache
def _moves(index: int) -> list[str]:
    return [str(move) for move in islice(_games()[index].legal_moves(), 50)]


def _mutated(text: str, chance: random.Random) -> str:
    parts = re.split(r"(\W)", text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(parts) + 1)
        others = chance.choice([_PIECES, parts or _PIECES])
        parts[at : at + chance.choice([0, 1, 1, 2, 9])] = chance.choices(
            others, k=chance.choice([0, 1, 1, 2])
        )
    return "".join(parts)


def _encoded(text: str, chance: random.Random) -> bytes:
    codec = chance.choice(["utf-8"] * 7 + ["utf-8-sig", "utf-16", "cp1252"])
    data = bytearray(text.encode(codec, "replace"))
    if data and chance.random() < 0.05:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def _mutated_record(chance: random.Random) -> str:
    data = chance.choice(_records())
    if chance.random() < 0.2:
        return _mutated(to_text(data), chance)
    data = holder = copy.deepcopy(data)
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = chance.choice(keys)
        inner = holder[key]
        if (
            not (inner and isinstance(inner, dict | list))
            or chance.random() < 0.1
        ):
            break
        holder = inner
    if isinstance(inner, str) and chance.random() < 0.7:
        holder[key] = _mutated(inner, chance)
    else:
        holder[key] = chance.choice(_VALUES)
    if chance.random() < 0.3 and isinstance(data["moves"], list):
        data["moves"] = []
    return json.dumps(data)


def _try_file(content: bytes, chance: random.Random) -> None:
    record = catalog.parse(content)
    game = record.game
    again = catalog.parse(to_text(catalog.to_json(record)).encode())
    assert again.game == game
    assert is_printable(str(game).replace("\n", ""))
    if not game.is_over and chance.random() < _ENGINE_SHARE:
        level = chance.choice(["easy", "medium", "hard", "expert"])
        bot = catalog.spec(game.name).bot(level, seed=0, rollouts=20)
        game.play(bot.choose(game.view(game.turn)))


def run(count: int, seed: int) -> Counter[tuple[str, bool]]:
    """Try `count` inputs; return how many of each kind were accepted or not."""
    chance, tally = random.Random(seed), Counter()
    for kind in chance.choices(("save", "move", "move", "record"), k=count):
        index = chance.randrange(len(_games()))
        if kind == "move":
            given = _mutated(chance.choice(_moves(index)), chance)
        elif kind == "save":
            given = _encoded(_mutated(chance.choice(_saves()), chance), chance)
        else:
            given = _encoded(_mutated_record(chance), chance)
        try:
            if kind == "move":
                _games()[index].play(given)
            else:
                _try_file(given, chance)
        except (IllegalMove, BadFile) as error:
            assert isinstance(error, IllegalMove) == (kind == "move"), given
            assert is_printable(str(error)), given
            tally[kind, False] += 1
        except Exception as error:
            error.add_note(f"The input was {given!r}")
            raise
        else:
            tally[kind, True] += 1
    return tally
