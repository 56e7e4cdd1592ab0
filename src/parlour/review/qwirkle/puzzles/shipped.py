"""The puzzles that come with Parlour; `make puzzles` mines them."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from parlour.core.words import Language
from parlour.qwirkle import Game, View, position
from parlour.qwirkle.notation import parse_move, tiles_of
from parlour.review.findings import Fact
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.puzzles.kinds import KINDS
from parlour.review.qwirkle.puzzles.spoilers import unspoilt
from parlour.review.wording import worded_fact

FILE = Path(__file__).with_name("puzzles.jsonl")
_ID_LENGTH = 10


@dataclass(frozen=True)
class ShippedPuzzle:
    """One line of the file. `findings.Puzzle` describes its properties."""

    kind: str
    level: int | None
    # As it is typed for `parlour analyse`.
    position: str
    # The highest score first.
    answers: list[str]

    @cached_property
    def id(self) -> str:
        """Its name in links and in the store."""
        text = f"{self.kind} {self.position}"
        return hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]

    @cached_property
    def view(self) -> View:
        """What its solver can see."""
        return position(self.position)

    @property
    def game(self) -> Game:
        """A game at its position."""
        return self.view.sample(0)

    @property
    def title(self) -> str:
        """That of its kind."""
        return KINDS[self.kind].title

    @property
    def task(self) -> str:
        """What to do."""
        return KINDS[self.kind].task(self._outcome(self.answers[-1]))

    @property
    def simplest_answer(self) -> str:
        """The highest score of those with the fewest tiles."""
        return min(self.answers, key=lambda m: len(tiles_of(parse_move(m))))

    @property
    def needs_engine(self) -> bool:
        """Whether `explain` does."""
        return KINDS[self.kind].needs_engine

    def explain(self, move: str, language: Language) -> list[Fact]:
        """Say why a legal move solves it, or fails, giving no answer away."""
        outcomes = map(self._outcome, (move, self.answers[-1]))
        facts = [
            fact
            if fact.text
            else worded_fact(fact, self.game, [move], language)
            for fact in KINDS[self.kind].explain(*outcomes)
        ]
        if move in self.answers:
            return facts
        return [unspoilt(fact, self.view, self.answers) for fact in facts]

    def _outcome(self, move: str) -> Outcome:
        return Outcome(self.view, parse_move(move))


@cache
def shipped() -> tuple[ShippedPuzzle, ...]:
    """Return them all."""
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return tuple(ShippedPuzzle(**json.loads(line)) for line in lines)
