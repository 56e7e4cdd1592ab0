"""Setting a puzzle and judging a try at it, in a worker.

Each function takes a Source, so the server itself never replays a game.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from parlour import catalog
from parlour.core.lesson import NAMES
from parlour.core.protocols import Json
from parlour.core.words import Language
from parlour.review import assembly
from parlour.review.findings import Fact, Puzzle
from parlour.review.tries import play_turn
from parlour.services.puzzles.mistakes import OwnPuzzle
from parlour.services.tables.setup import extras_of


class Source(NamedTuple):
    """A puzzle from the set for everyone, or else one of a player's own."""

    id: str
    own: str | None = None


class Verdict(NamedTuple):
    """What the coach says of a whole turn."""

    solved: bool
    facts: list[Fact]


@cache
def shipped() -> Mapping[str, Puzzle]:
    """Return every game's puzzles for everyone, by id."""
    coaches = filter(None, map(assembly.find_coach, catalog.GAMES))
    return MappingProxyType({p.id: p for c in coaches for p in c.puzzles()})


def describe(source: Source, language: Language) -> Json:
    """Return all that a solver may see."""
    puzzle = _open(source)
    game = puzzle.game
    view = game.view(game.turn)
    names, table = [name.say(language) for name in NAMES], None
    if isinstance(puzzle, OwnPuzzle):
        names, table = list(game.names), puzzle.table
    return {
        "id": source.id,
        "title": puzzle.title.say(language),
        "task": puzzle.task.say(language),
        "level": puzzle.level,
        "names": names,
        "view": view.to_json(),
        "guide": catalog.spec(game.name).guide(view),
        "moves": len(puzzle.answer),
        "table": table,
        **extras_of(game),
    }


def answer(source: Source) -> list[str]:
    """Return moves that solve a puzzle, and end the turn."""
    return _open(source).answer


def play(source: Source, moves: Sequence[str]) -> tuple[Json, bool]:
    """Return the solver's view after `moves`, and whether the turn is whole."""
    puzzle = _open(source)
    positions = play_turn(puzzle.game, moves, len(puzzle.answer))
    view = positions[-1].view(positions[0].turn)
    return view.to_json(), len(moves) == len(puzzle.answer)


def judge(source: Source, moves: Sequence[str], language: Language) -> Verdict:
    """Judge a whole turn. The facts on a wrong one give no answer away."""
    puzzle = _open(source)
    positions = play_turn(puzzle.game, moves, len(puzzle.answer))
    return Verdict(*puzzle.judge(positions, language))


def _open(source: Source) -> Puzzle | OwnPuzzle:
    return shipped()[source.id] if source.own is None else OwnPuzzle(source.own)
