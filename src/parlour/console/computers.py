"""The computers of a console game: which seats they have, and their moves.

Nothing here starts a program. Only the command line does, so a saved file can
name one and never run it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from parlour import catalog
from parlour.arena.entrants import BUDGETS, Level, enter
from parlour.console.screen import Screen
from parlour.core.errors import BadInput
from parlour.core.protocols import Bot, Game, Move
from parlour.core.record import Record
from parlour.core.spec import STAND_IN, GameSpec
from parlour.core.text import quote

if TYPE_CHECKING:
    from parlour.arena.outside_bot import OutsideBot

_THINK_MS = 500


class Computer(NamedTuple):
    """A built-in level, or someone's bot that the command line started."""

    # How `--bot` and a record name it.
    text: str
    # What the players call it.
    name: str
    player: "Level | OutsideBot"


class Seating(NamedTuple):
    """How a record's bots and those of the command line fit together."""

    seated: dict[int, Computer]
    # The record's bots that nothing here can play for.
    missing: list[str]
    # The command line's bots that have no seat.
    spare: list[Computer]


def seat(record: Record, asked: Sequence[Computer]) -> Seating:
    """Give the last seats to `asked`, unless the record has bots already.

    In that case each of `asked` takes a seat that names it, or else a seat
    whose bot is no built-in level.
    """
    if not any(record.bots):
        first = len(record.game.names) - len(asked)
        return Seating(dict(enumerate(asked, first)), [], [])
    spec, spare = catalog.spec(record.game.name), list(asked)
    seated, vacant = {}, {}
    for number, text in enumerate(record.bots):
        if same := next((each for each in spare if each.text == text), None):
            spare.remove(same)
            seated[number] = same
        elif text and (level := _built_in(spec, text)):
            seated[number] = Computer(text, record.game.names[number], level)
        elif text:
            vacant[number] = text
    seated |= zip(vacant, spare, strict=False)
    return Seating(
        seated, [*vacant.values()][len(spare) :], spare[len(vacant) :]
    )


def make_bot(spec: GameSpec, level: Level, seat: int, seed: int | None) -> Bot:
    """Return a built-in bot, which repeats itself if there is a seed."""
    if seed is not None:
        return level.make(spec, seed + seat)
    if not any(map(level.settings.get, BUDGETS)):
        level = replace(
            level, settings=level.settings | {"think_ms": _THINK_MS}
        )
    return level.make(spec, None)


class Computers:
    """One game's computers. A stand-in plays on for a bot that fails."""

    def __init__(
        self,
        screen: Screen,
        record: Record,
        asked: Sequence[Computer],
        seed: int | None,
    ) -> None:
        self._screen, self._seed = screen, seed
        self._spec = catalog.spec(record.game.name)
        self.seated, missing, spare = seat(record, asked)
        for text in missing:
            screen.explain(
                f"{quote(text)} is no built-in level, and no --bot names it, "
                "so a person takes that seat."
            )
        for each in spare:
            screen.explain(
                f"This game has its computers, so {quote(each.text)} sits out."
            )
        self._levels: dict[int, Bot] = {}
        self._outsiders: dict[int, OutsideBot] = {}
        for number, (_, _, player) in self.seated.items():
            if isinstance(player, Level):
                self._levels[number] = make_bot(
                    self._spec, player, number, seed
                )
            else:
                self._outsiders[number] = player

    @property
    def own_bots(self) -> list[str]:
        """The bots that the command line must name again, to carry on."""
        return [self.seated[n].text for n in sorted(self._outsiders)]

    def is_outside(self, seat: int) -> bool:
        """Say whether someone's own bot is playing `seat`."""
        return seat in self._outsiders and seat not in self._levels

    def choose(self, game: Game) -> Move | str:
        """Return a legal move for the computer whose turn it is."""
        view = game.view(game.turn)
        if game.turn in self._levels:
            return self._levels[game.turn].choose(view)
        # Imported late, since built-in bots start sooner without them.
        from parlour.arena.protocol import Forfeit
        from parlour.arena.turns import play_answer

        outsider = self._outsiders[game.turn]
        try:
            answer = outsider.choose(view)
            play_answer(game, answer)
        except Forfeit as fault:
            outsider.end()
            self._stand_in(game, fault.report(game.names[game.turn]))
            return self.choose(game)
        return answer

    def _stand_in(self, game: Game, report: str) -> None:
        self._screen.explain(
            f"{report}\nThe level '{STAND_IN}' plays on for it."
        )
        self._levels[game.turn] = make_bot(
            self._spec, Level.plain(STAND_IN), game.turn, self._seed
        )
        # The next page would take the cause out of sight.
        if self._screen.is_interactive:
            self._screen.wait("to carry on", ())


def _built_in(spec: GameSpec, text: str) -> Level | None:
    try:
        entrant = enter(spec, text)
    except BadInput:
        return None
    return entrant if isinstance(entrant, Level) else None
