"""The puzzles that come with Parlour; `make puzzles` mines them."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from parlour.core.protocols import Game as AnyGame
from parlour.core.words import Language, Message
from parlour.qwirkle import Game, View, position
from parlour.qwirkle.notation import Place, parse_move, tiles_of
from parlour.review.findings import Fact
from parlour.review.qwirkle.outcome import Outcome, marks
from parlour.review.qwirkle.puzzles.kinds import KINDS
from parlour.review.qwirkle.puzzles.spoilers import unspoilt
from parlour.review.qwirkle.wording import WORDING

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
        """The puzzle's name in links and in the store."""
        text = f"{self.kind} {self.position}"
        return hashlib.sha256(text.encode()).hexdigest()[:_ID_LENGTH]

    @cached_property
    def view(self) -> View:
        """What the solver can see."""
        return position(self.position)

    @property
    def game(self) -> Game:
        """A game at the puzzle's position."""
        return self.view.sample(0)

    @property
    def title(self) -> Message:
        """The title of the puzzle's kind."""
        return KINDS[self.kind].title

    @property
    def task(self) -> Message:
        """What the solver is to do."""
        return KINDS[self.kind].task(self._outcome(self.answers[-1]))

    @property
    def answer(self) -> list[str]:
        """The highest-scoring answer among those with the fewest tiles."""
        return [min(self.answers, key=lambda m: len(tiles_of(parse_move(m))))]

    @property
    def needs_engine(self) -> bool:
        """Whether `judge` needs the compiled engine."""
        return KINDS[self.kind].needs_engine

    def judge(
        self, positions: Sequence[AnyGame], language: Language
    ) -> tuple[bool, list[Fact]]:
        """Say whether the move that was just made solves it, and why."""
        # A move has many spellings, and the history has the usual one.
        move = str(positions[-1].history[-1].move)
        return move in self.answers, self.explain(move, language)

    def explain(self, move: str, language: Language) -> list[Fact]:
        """Say why a legal move solves it, or fails, giving no answer away."""
        tried = self._outcome(move)
        found = KINDS[self.kind].explain(tried, self._outcome(self.answers[-1]))
        if isinstance(found, Message):
            about = marks(tried) if isinstance(tried.move, Place) else {}
            return [Fact(kind="scored", text=found.say(language), **about)]
        facts = [WORDING.say(f, self.game, [move], language) for f in found]
        if move in self.answers:
            return facts
        return [unspoilt(f, self.view, self.answers, language) for f in facts]

    def _outcome(self, move: str) -> Outcome:
        return Outcome(self.view, parse_move(move))


@cache
def shipped() -> tuple[ShippedPuzzle, ...]:
    """Return every puzzle in the file."""
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return tuple(ShippedPuzzle(**json.loads(line)) for line in lines)
