"""The parts of a puzzle that run in workers.

Each takes a Source, so the server itself never replays a game.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, islice
from types import MappingProxyType
from typing import Literal, NamedTuple

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json
from parlour.core.schema import Model
from parlour.core.words import ENGLISH
from parlour.review import assembly
from parlour.review.codec import read_report
from parlour.review.findings import ERRORS, Fact, Finding, Puzzle
from parlour.review.wording import worded_fact, worded_finding
from parlour.services import tokens
from parlour.services.reviews.subject import read_subject, undamaged
from parlour.services.tables.setup import extras_of
from parlour.storage.store import StoredReview

_OWN_PREFIX = "own"
_OWN_ID_LENGTH = 16
_CLEAR_ERRORS = ERRORS[1:]


class Own(Model):
    """A player's mistake, as the store keeps it. Only ever add fields."""

    v: Literal[1] = 1
    # The game, as a review stores it.
    subject: str
    # The turn's number, and the index of its first move.
    number: int
    start: int
    better: list[str]
    # The coach's first reason for faulting the turn that was played.
    reason: str = ""


class Source(NamedTuple):
    """A puzzle from the set for everyone, or else one of a player's own."""

    id: str
    own: str | None = None


class _Turn(NamedTuple):
    """The turn of a player's own puzzle, as it went in their game."""

    # Before it, and after each of its moves.
    positions: list[Game]
    # How many of those moves came before the mistake. The puzzle keeps them,
    # since they may have shown what the player then missed.
    sound: int


class Verdict(NamedTuple):
    """What the coach says of a whole turn."""

    solved: bool
    facts: list[Fact]


@cache
def shipped() -> Mapping[str, Puzzle]:
    """Return every game's puzzles for everyone, by id."""
    coaches = filter(None, map(assembly.find_coach, catalog.GAMES))
    return MappingProxyType({p.id: p for c in coaches for p in c.puzzles()})


def mistakes(stored: StoredReview, seat: int) -> dict[str, str]:
    """Return a seat's costliest clear mistakes as puzzles, by id."""
    with undamaged():
        report = read_report(stored.report or "")
        record = read_subject(stored.source).record
    # A bot that took the seat over made some of its moves.
    if record.bots and record.bots[seat]:
        return {}
    found, told = {}, set[str]()
    for number in report.players[seat].costliest:
        turn = report.turns[number - 1]
        before = next(islice(catalog.replay(record.game), turn.start, None))
        facts = [
            worded_fact(f, before, turn.moves, ENGLISH) for f in turn.facts
        ]
        # What was missed twice running makes one puzzle, however it is worded.
        causes = [str(sorted(f.cards) or f.text) for f in facts]
        if turn.verdict in _CLEAR_ERRORS and causes and told.isdisjoint(causes):
            told.update(causes)
            own = Own(
                subject=stored.source,
                number=number,
                start=turn.start,
                better=turn.better,
                reason=facts[0].text,
            ).model_dump_json()
            found[_id_of(record.game, turn.start)] = own
    return found


def describe(source: Source) -> Json:
    """Return all that a solver may see."""
    game = _position(source)
    view = game.view(game.turn)
    seen = {
        "id": source.id,
        "names": list(game.names),
        "view": view.to_json(),
        "guide": catalog.spec(game.name).guide(view),
        **extras_of(game),
        "moves": len(answer(source)),
    }
    if source.own is None:
        puzzle = shipped()[source.id]
        words = {"title": puzzle.title, "task": puzzle.task}
        return seen | words | {"level": puzzle.level, "table": None}
    own = _read(source.own)
    if _turn_of(own).sound:
        task = ". You began it like this, and there was a better way to end it."
    else:
        task = ", and there was a better move."
    return seen | {
        "title": "From your game",
        "task": f"This was your turn {own.number}{task} Find it.",
        "level": None,
        "table": read_subject(own.subject).table,
    }


def answer(source: Source) -> list[str]:
    """Return moves that solve it, and end the turn."""
    if source.own is None:
        return [shipped()[source.id].simplest_answer]
    own = _read(source.own)
    return own.better[_turn_of(own).sound :]


def play(source: Source, moves: Sequence[str]) -> tuple[Json, bool]:
    """Return the solver's view after `moves`, and whether the turn is whole."""
    positions = _played(source, moves)
    view = positions[-1].view(positions[0].turn)
    return view.to_json(), len(moves) == len(answer(source))


def judge(source: Source, moves: Sequence[str]) -> Verdict:
    """Judge a whole turn. The facts on a wrong one give no answer away."""
    positions = _played(source, moves)
    if source.own is None:
        # A move has many spellings, and the history has the usual one.
        puzzle, move = shipped()[source.id], str(positions[-1].history[-1].move)
        return Verdict(move in puzzle.answers, puzzle.explain(move, ENGLISH))
    own, coach = _read(source.own), assembly.coach_of(positions[0].name)
    turn = _turn_of(own)
    tried = [*turn.positions[: turn.sound], *positions]
    finding = _finding(tried)
    if finding.verdict in ERRORS:
        return Verdict(False, coach.without_answer(tried[0], finding, ENGLISH))
    if facts := coach.left_unsolved(tried, ENGLISH):
        return Verdict(False, facts)
    return Verdict(True, [*finding.facts, *_in_the_game(own, turn)])


def _finding(positions: Sequence[Game]) -> Finding:
    (finding,) = assembly.turn_task(positions)().findings
    moves = [str(game.history[-1].move) for game in positions[1:]]
    return worded_finding(finding, positions[0], moves, ENGLISH)


def _in_the_game(own: Own, turn: _Turn) -> list[Fact]:
    """Say what was wrong with the turn that was played."""
    # The reason is erased along with any name or deck of the game.
    reasons = [own.reason] if own.reason else _finding(turn.positions).reasons
    texts = (f"What the coach said in your game: {r}" for r in reasons[:1])
    return [Fact(kind="in_the_game", text=text) for text in texts]


def _id_of(game: Game, moves: int) -> str:
    """Name a puzzle by its position, which a corrected sheet may have again."""
    past = next(islice(catalog.replay(game), moves, None))
    seen = json.dumps(past.view(past.turn).to_json())
    return _OWN_PREFIX + tokens.hash_token(seen)[:_OWN_ID_LENGTH]


def _played(source: Source, moves: Sequence[str]) -> list[Game]:
    if len(moves) > len(answer(source)):
        raise BadInput("That is more than one turn.")
    start = _position(source)
    return list(accumulate(moves, lambda g, move: g.play(move), initial=start))


def _position(source: Source) -> Game:
    if source.own is None:
        return shipped()[source.id].game
    turn = _turn_of(_read(source.own))
    return turn.positions[turn.sound]


def _turn_of(own: Own) -> _Turn:
    with undamaged():
        game = read_subject(own.subject).record.game
    end = own.start + len(own.better)
    played = [str(step.move) for step in game.history[own.start : end]]
    sound = max(n for n in range(len(played)) if played[:n] == own.better[:n])
    return _Turn(list(islice(catalog.replay(game), own.start, end + 1)), sound)


def _read(text: str) -> Own:
    with undamaged():
        return Own.model_validate_json(text)
