"""Fuzz both ends of the bot protocol: a legal move or our own error."""

import contextlib
import io
import json
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from parlour import catalog
from parlour.arena.protocol import Forfeit, answers, read_answer
from parlour.arena.turns import play_answer
from parlour.core.errors import BadInput
from parlour.core.protocols import Game
from parlour.core.spec import LEVELS
from tests.support.games import NAMES, seat_counts

_VALUES = (
    *(None, True, 0, 1, 2, -1, 6, 7, 255, 2**31, 2**53 - 1, 2**64, 0.5),
    *(float("nan"), "", "#", ".", "A", "R1", "R1@0:0", "P6@999999999:0"),
    *("flip 0", "flip 0 0", "flip 99", "replace 9", "place", "pass", "\ud800"),
    *("place R1@0:0", "base", "classic", "official", [], {}, [[]], [0] * 101),
)
_SCRAPS = (
    *(b"\n", b"\r\n", b"\0", b"\xff", b"\xef\xbb\xbf", b"\x1b[2J", b" ", b"-"),
    *(b"@", b":", b'"', b"9" * 5_000, b"[" * 5_000, "\u0663".encode()),
)
_POSITIONS_A_GAME = 6
_MOST_MOVES = 120


class _Trickle(io.BytesIO):
    """A pipe, which may give fewer bytes than were asked for."""

    def __init__(self, data: bytes, chance: Random) -> None:
        super().__init__(data)
        self._most = chance.choice((1, 7, 1_000, 100_000))

    def read(self, size: Any = -1) -> bytes:
        return super().read(min(size, self._most))


def _positions(chance: Random) -> Iterator[Game]:
    for spec in catalog.GAMES.values():
        for rules in spec.rule_sets:
            for seats in seat_counts(spec.name)[:2]:
                seed = chance.getrandbits(32)
                game = spec.new_game(NAMES[:seats], rules=rules, seed=seed)
                bot, past = spec.bot("medium", seed=seed), []
                while not game.is_over and len(past) < _MOST_MOVES:
                    past.append(game)
                    game = game.play(bot.choose(game.view(game.turn)))
                yield from (past[0], past[-1])
                yield from chance.choices(past, k=_POSITIONS_A_GAME)


def _damage_json(data: Any, chance: Random) -> None:
    while data:
        key = chance.choice(
            list(data) if isinstance(data, dict) else range(len(data))
        )
        inner = data[key]
        if isinstance(inner, list | dict) and inner and chance.random() < 0.8:
            data = inner
            continue
        others = list(data.values() if isinstance(data, dict) else data)
        way = chance.randrange(3)
        if way == 0:
            del data[key]
        else:
            value = chance.choice(others if way == 1 else _VALUES)
            data[key] = json.loads(json.dumps(value))
        return


def _damage_bytes(data: bytes, chance: Random) -> bytes:
    start = chance.randint(0, len(data))
    stop = start + chance.choice((0, 0, 1, 3, len(data)))
    scrap = chance.choice(
        (b"", chance.randbytes(1), data[:start], chance.choice(_SCRAPS))
    )
    return data[:start] + scrap + data[stop:]


def _bad_view(game: Game, chance: Random) -> bytes:
    data = game.view(game.turn).to_json()
    if chance.random() < 0.3:
        return _damage_bytes(json.dumps(data).encode(), chance)
    for _ in range(chance.choice((1, 1, 2, 4))):
        _damage_json(data, chance)
    return json.dumps(data).encode()


def _ask(game: Game, line: bytes, chance: Random) -> str:
    spec = catalog.spec(game.name)
    seed = chance.getrandbits(32)
    bot = spec.bot(chance.choice(LEVELS), seed=seed, rollouts=1)
    try:
        moves = list(answers(spec, bot, io.BytesIO(line)))
    except BadInput:
        return "view refused"
    lines = [each for each in line.split(b"\n") if each.strip()]
    if len(lines) == len(moves) == 1:
        legal = spec.read_view(json.loads(line)).legal_moves()
        assert moves[0] in map(str, legal), f"{moves[0]} is not legal"
    return "view answered"


def _answer(game: Game, line: bytes, chance: Random) -> str:
    with contextlib.suppress(EOFError):
        try:
            play_answer(game, read_answer(_Trickle(line, chance)))
        except Forfeit as forfeit:
            assert "\x1b" not in str(forfeit) and "\n" not in str(forfeit)
        else:
            return "answer played"
    return "answer forfeited"


def run(count: int, seed: int) -> Counter[str]:
    """Try `count` inputs and count their fates; any other fate is raised."""
    chance, fates = Random(seed), Counter[str]()
    positions = [(game, game.legal_moves()) for game in _positions(chance)]
    for number in range(count):
        game, moves = chance.choice(positions)
        if number % 2:
            end, line = _ask, _bad_view(game, chance)
        else:
            end, line = _answer, f"{chance.choice(moves)}\n".encode()
            for _ in range(chance.choice((1, 1, 2))):
                line = _damage_bytes(line, chance)
        try:
            fates[end(game, line, chance)] += 1
        except Exception as error:
            error.add_note(f"Seed {seed}, input {number}: {line[:9_000]!r}")
            raise
    return fates
