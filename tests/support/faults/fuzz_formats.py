"""Fuzzing the line save, the record and the notation.

Each input must give a result or our own error. What loads must also save,
print, and reach the engine without a bad index.
"""

import random
from collections import Counter
from functools import cache
from itertools import islice

from parlour import BadFile, IllegalMove, catalog
from parlour.core.record import Record
from parlour.core.record_json import to_text
from parlour.core.text import is_printable
from parlour.qwirkle import savefile
from tests.support.faults.mutations import encoded, mutated, mutated_json
from tests.support.games import NAMES, seat_counts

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
            given = mutated(chance.choice(_moves(index)), chance)
        elif kind == "save":
            given = encoded(mutated(chance.choice(_saves()), chance), chance)
        else:
            given = encoded(
                mutated_json(chance.choice(_records()), chance), chance
            )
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
